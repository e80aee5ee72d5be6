//! The tokenizer: words with their quotes and substitutions, operators, and here-documents.

use super::{Script, SyntaxError, Word};

pub type Parsed<T = ()> = Result<T, SyntaxError>;

const DEEPEST: usize = 64;
const ENDS_A_WORD: [char; 10] = [' ', '\t', '\n', ';', '&', '|', '<', '>', '(', ')'];

pub struct Parser<'a> {
    text: &'a str,
    pub at: usize,
    depth: usize,
    /// The operator and closing line of each here-document that starts at the next line.
    pub here_documents: Vec<(&'static str, String)>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            depth: 0,
            here_documents: Vec::new(),
        }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Whether `token` comes next, after blanks and comments. A keyword has to be a whole word.
    pub fn sees(&mut self, token: &str) -> bool {
        while self.eat(" ") || self.eat("\t") || self.eat("\\\n") {}
        if self.rest().starts_with('#') {
            self.skip_comment();
        }
        self.rest().strip_prefix(token).is_some_and(|after| {
            token.starts_with(ENDS_A_WORD) || after.is_empty() || after.starts_with(ENDS_A_WORD)
        })
    }

    /// Consumes the first of `tokens` that comes next.
    pub fn take(&mut self, tokens: &[&'static str]) -> Option<&'static str> {
        let token = tokens.iter().find(|token| self.sees(token))?;
        self.at += token.len();
        Some(token)
    }

    pub fn expect(&mut self, tokens: &[&'static str]) -> Parsed<&'static str> {
        self.take(tokens).ok_or_else(|| self.stuck())
    }

    /// The error for text that cannot go on as it does here.
    pub fn stuck(&self) -> SyntaxError {
        match self.rest() {
            "" => SyntaxError::Unfinished,
            _ => SyntaxError::Invalid(self.at),
        }
    }

    /// Consumes a line's end and the here-documents that follow it. False if the line goes on.
    pub fn line_end(&mut self) -> Parsed<bool> {
        if self.take(&["\n"]).is_none() && !self.rest().is_empty() {
            return Ok(false);
        }
        for (operator, end) in std::mem::take(&mut self.here_documents) {
            let indent: &[char] = if operator == "<<-" { &['\t'] } else { &[] };
            let lines = self.rest().split_inclusive('\n');
            (lines.inspect(|line| self.at += line.len()))
                .find(|line| line.trim_end_matches('\n').trim_start_matches(indent) == end)
                .ok_or(SyntaxError::OpenHereDocument(end))?;
        }
        Ok(true)
    }

    pub fn blank_lines(&mut self) -> Parsed {
        while self.line_end()? && !self.rest().is_empty() {}
        Ok(())
    }

    /// Reads something that may nest, within the limit that keeps the stack small.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return Err(SyntaxError::Invalid(self.at));
        }
        self.depth += 1;
        let read = read(self);
        self.depth -= 1;
        read
    }

    /// The next word, unless an operator or the end comes first.
    pub fn word(&mut self) -> Parsed<Option<Word<'a>>> {
        self.sees("");
        let (start, mut substitutions) = (self.at, Vec::new());
        loop {
            // An array's `=(`, or an extended pattern such as `@(a|b)`.
            let takes_list = self.text[start..self.at].ends_with(['=', '?', '*', '+', '@', '!']);
            if self.eat("<(") || self.eat(">(") {
                substitutions.push(self.until(&[")"])?.0);
            } else if takes_list && self.eat("(") {
                self.enclosed(")", &mut substitutions)?;
            } else if self.rest().is_empty() || self.rest().starts_with(ENDS_A_WORD) {
                let text = &self.text[start..self.at];
                return Ok((!text.is_empty()).then_some(Word {
                    text,
                    substitutions,
                }));
            } else {
                self.piece(false, &mut substitutions)?;
            }
        }
    }

    /// Consumes the inside of double quotes, brackets or `${ }`, and then `closer`.
    pub fn enclosed(&mut self, closer: &str, found: &mut Vec<Script<'a>>) -> Parsed {
        self.nested(|parser| {
            while !parser.eat(closer) {
                let after_space = parser.text[..parser.at].ends_with(char::is_whitespace);
                if closer == ")" && parser.eat("(") {
                    parser.enclosed(")", found)?;
                } else if closer == ")" && after_space && parser.eat("#") {
                    parser.skip_comment();
                } else {
                    parser.piece(closer == "\"", found)?;
                }
            }
            Ok(())
        })
    }

    /// Consumes one character, escape, quotation or expansion of a word.
    fn piece(&mut self, in_quotes: bool, found: &mut Vec<Script<'a>>) -> Parsed {
        let start = self.at;
        match self.character()? {
            '\\' => drop(self.character()),
            '$' if self.rest().starts_with("((") && self.eat("(") => self.enclosed(")", found)?,
            '$' if self.eat("(") => found.push(self.until(&[")"])?.0),
            '$' if self.eat("{") => self.enclosed("}", found)?,
            '`' => {
                self.escaped_until('`')?;
                let mut inside = Self::new(&self.text[..self.at - 1]);
                (inside.at, inside.depth) = (start + 1, self.depth);
                found.extend(inside.whole());
            }
            _ if in_quotes => {}
            '$' if self.eat("'") => self.escaped_until('\'')?,
            '\'' => while self.character()? != '\'' {},
            '"' => self.enclosed("\"", found)?,
            _ => {}
        }
        Ok(())
    }

    fn escaped_until(&mut self, closer: char) -> Parsed {
        loop {
            match self.character()? {
                '\\' => drop(self.character()?),
                next if next == closer => return Ok(()),
                _ => {}
            }
        }
    }

    fn skip_comment(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    fn character(&mut self) -> Parsed<char> {
        let next = self.rest().chars().next().ok_or(SyntaxError::Unfinished)?;
        self.at += next.len_utf8();
        Ok(next)
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }
}
