//! Finds the headings that state a default, such as "`backup` (default: `true`)".

use super::{Part, Unit};
use crate::doc::{Block, Document, Kind, Style};

/// Longer words come first, so that the whole of one is taken.
const DEFAULT: &str = "defaults default 기본값 기본 默认值 默认 預設值 預設 缺省 デフォルト値 デフォルト 既定値 既定 初期値";
/// What ties the word to its value.
const LINKS: [&str; 8] = [":", "：", "=", "to ", "is ", "为", "為", "は"];

/// The headings of a document that state a default, each as a whole.
pub fn headings_with_defaults(document: &Document) -> impl Iterator<Item = Unit> {
    let blocks = document.blocks.iter().enumerate();
    let headings = blocks.filter(|(_, block)| matches!(block.kind, Kind::Heading { .. }));
    headings
        .filter(|(_, block)| states_default(block))
        .filter_map(|(index, _)| Unit::new(document, vec![Part::whole(index, document)]))
}

fn states_default(heading: &Block) -> bool {
    let text = heading.text.to_ascii_lowercase();
    let in_code = heading.styled(Style::Code);
    let mut places = DEFAULT.split(' ').flat_map(|word| text.match_indices(word));
    places.any(|(at, word)| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        if before.ends_with(is_in_word) || after.starts_with(is_in_word) {
            return false;
        }
        let (before, rest) = (before.trim_end(), after.trim_start());
        let is_linked = LINKS.iter().any(|link| rest.starts_with(link));
        // "(default)" marks one of several choices, and "(default `true`)" needs no colon.
        let is_aside = before.ends_with(['(', '[', '（', ',']) && !in_code[at];
        let is_before_code = !in_code[at] && in_code.get(text.len() - rest.len()) == Some(&true);
        let is_before_value = is_before_code || rest.starts_with(|c: char| c.is_ascii_digit());
        let ends_aside = before.ends_with(" by") && rest.starts_with([')', ']']);
        is_linked || is_aside || is_before_value || ends_aside
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::Format;

    fn states(heading: &str) -> bool {
        let source = format!("## {heading}\n");
        let document = Document::new("a.md", source.as_bytes(), Format::Markdown).unwrap();
        headings_with_defaults(&document).next().is_some()
    }

    #[test]
    fn a_heading_states_a_default_only_if_it_gives_the_value() {
        for heading in [
            "backup (default: `true`)",
            "`--port` [default=8080]",
            "retries, Defaults to 3",
            "Timeout - default 30s",
            "`color` default `auto`",
            "JSON (default)",
            "Telemetry (off by default)",
            "端口（默认为 80）",
            "保存 (デフォルト: 有効)",
        ] {
            assert!(states(heading), "{heading}");
        }
        for heading in [
            "Defaults",
            "Default settings",
            "Changing the default",
            "`default_branch`",
            "`--no-default`: what it is",
            "默认配置",
        ] {
            assert!(!states(heading), "{heading}");
        }
    }
}
