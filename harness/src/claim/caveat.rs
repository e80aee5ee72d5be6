//! Recognises the words by which a heading, a label or a remark takes a promise back.
//!
//! Lists of phrases decide this, not the extractor's model: the verdict fails the gate, so a writer
//! has to be able to foresee it. A phrase matches whole words, and `|` parts one from the next.

use std::ops::Range;

use crate::doc::{Block, Style};

/// These withdraw a heading or label that starts or ends with them.
const STATUS: &str = "deprecated|obsolete|obsoleted|planned|unimplemented|not implemented|not yet|\
    not yet implemented|not yet supported|not yet available|not implemented yet|coming soon|\
    roadmap|road map|wishlist|wish list|discontinued|superseded|withdrawn|unreleased|\
    no longer supported|no longer available|no longer works|no longer true|not supported|\
    under construction|work in progress|to be implemented|to be done|to be removed|non goals|\
    out of scope";
/// These withdraw one only among [`FILLER`]: "Removed in 2.0" does, and "Removed files" does not.
const BARE_STATUS: &str = "future|upcoming|todo|todos|to do|to dos|tbd|wip|removed|dropped|retired|\
    unsupported|unavailable|not available|not released|not working|does not work|broken|proposed|\
    proposal|proposals|ideas|draft|plans|soon|coming|someday|backlog|in progress|in development|\
    under development|deprecation|deprecations|versionremoved|missing|not done|disabled for now";
const FILLER: &str = "a|an|the|and|or|our|this|these|it|is|are|was|been|has|what|s|now|yet|still|\
    currently|in|for|since|as|of|on|at|from|with|but|only|next|possible|other|new|major|status|\
    notice|list|feature|features|work|plan|plans|option|options|flag|flags|command|commands|api|\
    apis|functionality|behaviour|behavior|enhancements|improvements|additions|changes|directions|\
    development|goals|version|versions|release|releases|windows|linux|macos|code";
/// The same in Korean, Chinese and Japanese, where a phrase is looked for anywhere in a label.
const CJK_STATUS: &str = "예정|향후|로드맵|미구현|미지원|지원 중단|지원 종료|사용 중단|폐지|폐기됨|\
    계획된|계획 중|계획중|개발 계획|\
    开发计划|未来计划|未来规划|后续计划|计划中|路线图|待办|待实现|未实现|即将推出|弃用|已废弃|已过时|暂不支持|\
    開發計畫|計畫中|路線圖|待辦|未實現|未實作|即將推出|棄用|已廢棄|\
    予定|今後|ロードマップ|未実装|未対応|非推奨|廃止|🚧";

/// Kinds of admonition, and labels, that warn against what they follow.
const WARNING: &str = "warning|warn|caution|danger|attention|beware|bug|error|failure|caveat|\
    caveats|exception|exceptions|limitation|limitations|known issue|known bug|known limitation|\
    경고|주의|警告|例外";
/// What a remark may open with before it comes to the point.
const PREAMBLE: &str = "please note that|please note|note that|note|nb|n b|important|update|edit|\
    heads up|be aware that|currently|for now|at present|at the moment|also|and|well|actually";
/// A remark that opens with one of these takes an exception.
const EXCEPTS: &str = "except|excepting|unless|excluding|apart from|aside from|other than|\
    save for|with the exception|with one exception|however|unfortunately|sadly|that said|\
    provided that|as long as|so long as|not on|not in|not if|not when|not for|not with|not under|\
    not yet|not always|not any more|not anymore|not really|not since|no longer|never on|\
    only on|only in|only if|only when|only for|only with|only under|only until|but on|but if|\
    but when";
const CONTRASTS: &str = "but|though|although|yet";
const LIMITS: &str = "not|no|never|only|nothing|except|unless|fails|instead";
/// A remark that holds one of these denies what it follows.
const DENIES: &str = "not implemented|not yet implemented|not been implemented|unimplemented|\
    not yet been|not yet supported|not yet available|not yet work|not yet true|not supported|\
    not currently supported|is unsupported|are unsupported|not available|not apply|not hold|\
    not true|not always|not the case|not work|not happen|not do this|not do that|not do so|\
    not guaranteed|no guarantee|not rely on|not count on|not depend on this|no longer|\
    is deprecated|are deprecated|been deprecated|was deprecated|now deprecated|is obsolete|\
    is planned|are planned|only planned|is broken|currently broken|been removed|was removed|\
    be removed in|coming soon|future release|future version|only works|works only|only applies|\
    applies only|only holds|holds only|only true|true only|only supported|only available|\
    an exception to|is an exception|are an exception|the exception is|is the exception|\
    one exception|only exception|except on|except when|except if|except under";
const CJK_EXCEPTS: &str = "단,|다만|하지만|그러나|예외|주의:|경고:|但|不过|不過|然而|除非|除了|例外|警告|\
    ただし|但し|しかし";
const CJK_DENIES: &str = "제외합니다|제외됩니다|예외입니다|지원하지 않|지원되지 않|적용되지 않|동작하지 않|\
    구현되지 않|미구현|除外|不适用|不適用|不支持|不支援|未实现|未實現|弃用|棄用|已废弃|\
    を除く|を除き|未実装|未対応|非推奨|適用されません|動作しません|対応していません|サポートされていません";
/// Words by which a remark points at the text below it.
const POINTS_AHEAD: &str = "following|below|what follows|this section|this page|this chapter|\
    다음|아래|以下|下面|次の";
const ORDER: &str = "order|ordered|sequence|precedence|priority|following|first|last|steps|\
    in turn|순서|우선|顺序|順序|依次|优先|優先|順";

/// Text as it is compared with the phrases: lower-case words between single spaces, with `,` for
/// any punctuation that parts them and `code` for each code span.
pub struct Words {
    spaced: String,
    /// The text as the document has it, for scripts that need no spaces.
    written: String,
    /// The text of each code span.
    code: Vec<String>,
}

impl Words {
    pub fn of(text: &str) -> Self {
        Self::with_code(text, &[])
    }

    /// The words of each of `ranges` of a block.
    pub fn in_block(block: &Block, ranges: &[Range<usize>]) -> Vec<Self> {
        let in_code = block.styled(Style::Code);
        let words = |range: &Range<usize>| {
            Self::with_code(&block.text[range.clone()], &in_code[range.clone()])
        };
        ranges.iter().map(words).collect()
    }

    fn with_code(text: &str, in_code: &[bool]) -> Self {
        let is_code = |at: usize| in_code.get(at) == Some(&true);
        let (mut plain, mut code) = (String::new(), Vec::<String>::new());
        for (at, c) in text.char_indices() {
            if is_code(at) {
                if at == 0 || !is_code(at - 1) {
                    plain += " code ";
                    code.push(String::new());
                }
                code.last_mut().into_iter().for_each(|span| span.push(c));
            } else if ":;,()[]|–—：（）".contains(c) || c == '-' && text[..at].ends_with(' ')
            {
                plain += " , ";
            } else if c.is_alphanumeric() || c == '\'' {
                plain.extend(c.to_lowercase());
            } else {
                plain.push(' ');
            }
        }
        let plain = plain.replace("cannot", "can not").replace("n't", " not");
        let words: Vec<_> = plain.split([' ', '\'']).filter(|w| !w.is_empty()).collect();
        Self {
            spaced: words.join(" "),
            written: text.to_owned(),
            code,
        }
    }

    pub fn count(&self) -> usize {
        self.spaced.split(' ').filter(|word| *word != ",").count()
    }

    fn clauses(&self) -> impl Iterator<Item = &str> {
        let clauses = self.spaced.split(',').map(str::trim);
        clauses.filter(|clause| !clause.is_empty())
    }

    fn has_cjk(&self, phrases: &str) -> bool {
        let mut phrases = phrases.split('|').filter(|phrase| !phrase.is_ascii());
        !self.written.is_ascii() && phrases.any(|phrase| self.written.contains(phrase))
    }

    /// Whether a heading, badge or kind of admonition says that what it labels does not hold.
    pub fn withdraws_as_label(&self) -> bool {
        let withdraws = |clause: &str| {
            after(clause, STATUS).is_some() || ends_with(clause, STATUS) || is_status(clause)
        };
        self.clauses().any(withdraws) || self.has_cjk(CJK_STATUS)
    }

    /// Whether the text opens with a bare status, as in "Deprecated since 2.0: use `sync`."
    pub fn opens_with_status(&self) -> bool {
        let mut clauses = self.clauses();
        let opening = clauses.find(|clause| after(clause, PREAMBLE) != Some(""));
        let is_short = self.written.chars().count() <= 12;
        opening.is_some_and(is_status)
            || is_short && self.has_cjk(CJK_STATUS)
            || self.written.starts_with('🚧')
    }

    /// Whether the text opens with a label such as "Warning:".
    pub fn opens_with_warning(&self) -> bool {
        let label = self.clauses().next();
        label.is_some_and(|label| after(label, WARNING) == Some(""))
            || self.written.starts_with('⚠')
    }

    /// Whether a sentence opens by taking an exception to what came before it.
    pub fn takes_exception(&self) -> bool {
        let mut rest = self.spaced.trim_start_matches([',', ' ']);
        while let Some(shorter) = after(rest, PREAMBLE) {
            rest = shorter.trim_start_matches([',', ' ']);
        }
        let is_brief = rest.split(' ').count() <= 4;
        let mut cjk_openers = CJK_EXCEPTS.split('|');
        after(rest, EXCEPTS).is_some()
            || after(rest, CONTRASTS).is_some_and(|rest| has(rest, LIMITS))
            || is_brief && ends_with(rest, "only|excepted|excluded|aside")
            || cjk_openers.any(|opener| self.written.starts_with(opener))
    }

    /// Whether a sentence says that something does not hold, unless that is something other than
    /// `promise`. "If it does not work, …" is only advice.
    pub fn denies(&self, promise: &str) -> bool {
        let stated = match after(&self.spaced, "if|when|should|once") {
            Some(condition) => condition.split_once(',').map_or("", |(_, main)| main),
            None => &self.spaced,
        };
        let denies =
            has(stated, DENIES) || ends_with(stated, "does not|do not|is not|wo not|will not");
        (denies || self.has_cjk(CJK_DENIES)) && !self.is_about_other(promise)
    }

    /// Whether a sentence names code that `promise` lacks, and does not point at the promise.
    pub fn is_about_other(&self, promise: &str) -> bool {
        let points = has(&self.spaced, "this|above|these|following|below");
        !points && !self.code.is_empty() && !self.code.iter().any(|code| promise.contains(code))
    }

    pub fn points_ahead(&self) -> bool {
        has(&self.spaced, POINTS_AHEAD) || self.has_cjk(POINTS_AHEAD)
    }

    pub fn opens_with_code(&self) -> bool {
        after(&self.spaced, "code|the code").is_some()
    }

    pub fn opens_with_this(&self) -> bool {
        let mut clauses = self.clauses().take(2);
        clauses.any(|clause| after(clause, "this|these").is_some())
    }

    pub fn points_back(&self) -> bool {
        has(&self.spaced, "above")
    }

    /// Whether a paragraph says that the order of the list after it matters.
    pub fn speaks_of_order(&self) -> bool {
        has(&self.spaced, ORDER) || self.has_cjk(ORDER)
    }
}

/// How many negations `text` holds. A canary passes as before when its sentence is reversed, so a
/// rewording that changes this number is worth a second look.
pub fn negations(text: &str) -> usize {
    const ENGLISH: &str = "no|not|never|none|nothing|without|except|unless";
    const CJK: [&str; 8] = ["않", "없", "못", "不", "没", "无", "ない", "ません"];
    let words = Words::of(text).spaced;
    let english = words.split(' ').filter(|word| has(word, ENGLISH)).count();
    let cjk: usize = CJK.iter().map(|mark| text.matches(mark).count()).sum();
    english + cjk
}

/// Whether a clause is a status and nothing more, but for filler and version numbers.
fn is_status(clause: &str) -> bool {
    let (mut rest, mut found) = (clause, false);
    while !rest.is_empty() {
        let status = after(rest, STATUS).or_else(|| after(rest, BARE_STATUS));
        let (word, others) = rest.split_once(' ').unwrap_or((rest, ""));
        if status.is_none() && !has(word, FILLER) && !word.contains(|c: char| c.is_ascii_digit()) {
            return false;
        }
        found |= status.is_some();
        rest = status.unwrap_or(others);
    }
    found
}

/// What follows the longest of `phrases` that opens `words`.
fn after<'a>(words: &'a str, phrases: &str) -> Option<&'a str> {
    let rests = phrases.split('|').filter_map(|it| words.strip_prefix(it));
    let whole = rests.filter(|rest| rest.is_empty() || rest.starts_with(' '));
    whole.min_by_key(|rest| rest.len()).map(str::trim_start)
}

fn ends_with(words: &str, phrases: &str) -> bool {
    let mut rests = phrases.split('|').filter_map(|it| words.strip_suffix(it));
    rests.any(|rest| rest.is_empty() || rest.ends_with(' '))
}

fn has(words: &str, phrases: &str) -> bool {
    let is_gap = |c: Option<char>| c.is_none_or(|c| c == ' ');
    phrases.split('|').any(|phrase| {
        words.match_indices(phrase).any(|(at, _)| {
            is_gap(words[..at].chars().next_back())
                && is_gap(words[at + phrase.len()..].chars().next())
        })
    })
}
