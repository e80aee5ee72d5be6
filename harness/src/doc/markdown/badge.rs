//! The words that an image or a component shows as a badge.

use percent_encoding::percent_decode_str;

use super::html::Tag;
use crate::doc::Span;
use crate::doc::builder::Builder;

/// Labels the open block with an image's description, and with the words in a badge's address.
pub fn image(description: &str, address: &str, span: Span, out: &mut Builder) {
    out.badge(description, span.clone());
    // As in `/badge/status-not_implemented-red.svg`, where the last part is the colour.
    let path = address.split('?').next().unwrap_or_default();
    let words = path.split_once("/badge/").map(|(_, name)| name);
    if let Some((words, _)) = words.and_then(|name| name.rsplit_once('-')) {
        let words = percent_decode_str(words).decode_utf8_lossy();
        out.badge(&words.replace(['-', '_'], " "), span);
    }
}

/// Labels the open block if `tag` is an image, an empty checkbox or a component with a text.
pub fn tag(tag: &Tag, span: Span, out: &mut Builder) {
    let value = |name| tag.attribute(name).unwrap_or_default();
    match &*tag.name {
        _ if tag.closes => {}
        "img" => image(value("alt"), value("src"), span, out),
        "input" if value("type") == "checkbox" && !tag.attributes.contains("checked") => {
            out.label_container(crate::doc::LabelKind::Unticked, "", span);
        }
        _ if tag.is_block() || tag.is_inline() => {}
        name => {
            let text = ["text", "label", "title", "type", "variant"].map(|it| tag.attribute(it));
            let is_alone = tag.attributes.ends_with('/');
            let text = text.into_iter().flatten().next();
            out.badge(text.unwrap_or(if is_alone { name } else { "" }), span);
        }
    }
}
