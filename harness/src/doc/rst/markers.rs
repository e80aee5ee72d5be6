//! Recognises the marks with which a line opens a list item, a field, an option or a title.

/// The length of the bullet that opens `line`.
pub fn bullet(line: &str) -> Option<usize> {
    let rest = line.strip_prefix(['*', '-', '+', '•', '‣', '⁃'])?;
    is_apart(rest).then_some(line.len() - rest.len())
}

/// The length of the `1.`, `a)`, `(iv)` or `#.` that opens `line`, and its number if in digits.
pub fn enumerator(line: &str) -> Option<(usize, u64)> {
    let word = line.split(' ').next()?;
    let name = match word.strip_prefix('(') {
        Some(inner) => inner.strip_suffix(')')?,
        None => word.strip_suffix(['.', ')'])?,
    };
    let is_made_of = |letters: &str| !name.is_empty() && name.chars().all(|c| letters.contains(c));
    let is_letter = matches!(name.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z' | b'#']);
    (is_letter || ["0123456789", "ivx", "IVX"].into_iter().any(is_made_of))
        .then(|| (word.len(), name.parse().unwrap_or(1)))
}

/// The name in the `:name:` that opens `line`.
pub fn field(line: &str) -> Option<&str> {
    let rest = line.strip_prefix(':')?;
    let mut colons = rest.match_indices(':').map(|(at, _)| at);
    let name = &rest[..colons.find(|&at| is_apart(&rest[at + 1..]))?];
    let is_role = name.contains(":`");
    (!name.is_empty() && name.trim() == name && !name.starts_with(':') && !is_role).then_some(name)
}

/// The length of the `-k N, --keep=N` that opens `line`, if two spaces or nothing follows it.
pub fn options(line: &str) -> Option<usize> {
    let names = line.split("  ").next()?;
    let is_option = |option: &str| {
        let (name, value) = option.split_once([' ', '=']).unwrap_or((option, ""));
        let prefixes = ["--", "-", "+", "/"];
        let name = prefixes.into_iter().find_map(|it| name.strip_prefix(it));
        name.is_some_and(|name| name.starts_with(char::is_alphanumeric))
            && (!value.contains(' ') || value.starts_with('<') && value.ends_with('>'))
    };
    names.split(", ").all(is_option).then_some(names.len())
}

/// The punctuation mark that all of `line` repeats.
pub fn adornment(line: &str) -> Option<char> {
    let mark = line.chars().next().filter(char::is_ascii_punctuation)?;
    line.chars().all(|each| each == mark).then_some(mark)
}

/// The name in the `name::` that opens `text`, and what follows it.
pub fn directive(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.lines().next()?.split_once("::")?;
    let name = name.trim_end();
    let is_name = name.starts_with(char::is_alphanumeric)
        && (name.chars()).all(|c| c.is_alphanumeric() || "-_.:+".contains(c));
    (name.len() < text.len() && is_name && is_apart(rest)).then_some((name, rest))
}

/// Whether `line` opens with `mark` as a word of its own.
pub fn opens_with(line: &str, mark: &str) -> bool {
    line.strip_prefix(mark).is_some_and(is_apart)
}

fn is_apart(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(' ')
}
