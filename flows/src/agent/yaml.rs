//! Changing `hooks` in Hermes's YAML file while keeping the user's comments and layout.

use serde_json::{Value, json};

/// `text`, edited to say `settings`, from which it differs only under `hooks`. Every edit is read
/// back, so `None` is the worst that an unusual file can cause.
pub fn rewrite(text: &str, settings: &Value) -> Option<String> {
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let body = text.trim_start_matches('\u{feff}');
    let lines: Vec<_> = body.lines().collect();
    let start = lines.iter().position(|line| key_of(line) == Some("hooks"));
    let start = start.unwrap_or(lines.len());
    let end = start + extent(&lines[start..]);

    let hooks = &settings["hooks"];
    let blocks = [by_line(&lines[start..end], hooks), afresh(hooks)];
    blocks.into_iter().flatten().find_map(|block| {
        let block = block.iter().map(String::as_str);
        let all = lines[..start].iter().copied().chain(block);
        let all = all.chain(lines[end..].iter().copied());
        let edited: String = all.flat_map(|line| [line, ending]).collect();
        let read: Option<Value> = serde_yaml::from_str(&edited).ok()?;
        let mark = &text[..text.len() - body.len()];
        (read.unwrap_or(json!({})) == *settings).then(|| format!("{mark}{edited}"))
    })
}

fn key_of(line: &str) -> Option<&str> {
    Some(line.split_once(':')?.0.trim_end().trim_matches(['"', '\'']))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

/// How many lines the key on the first one spans.
fn extent(lines: &[&str]) -> usize {
    let Some(depth) = lines.first().map(|line| indent(line)) else {
        return 0;
    };
    let is_item = |line: &str| indent(line) == depth && line.trim_start().starts_with("- ");
    let content = lines.iter().enumerate().skip(1);
    let content = content.filter(|(_, line)| is_content(line));
    let inside = content.take_while(|(_, line)| indent(line) > depth || is_item(line));
    inside.last().map_or(1, |(last, _)| last + 1)
}

/// Keeps each event's lines, adding or removing belay's one line at the end of them.
fn by_line(block: &[&str], hooks: &Value) -> Option<Vec<String>> {
    let (header, mut rest) = block.split_first()?;
    let depth = indent(rest.iter().find(|line| is_content(line))?);
    let mut wanted = hooks.as_object()?.clone();
    let mut edited = vec![header.to_string()];
    while let Some(first) = rest.first() {
        let lines;
        (lines, rest) = rest.split_at(if is_content(first) { extent(rest) } else { 1 });
        if !is_content(first) {
            edited.push(first.to_string());
            continue;
        }
        let event = key_of(first.trim_start())?;
        let Some(entries) = wanted.shift_remove(event) else {
            edited.extend(
                lines
                    .iter()
                    .filter(|line| !is_content(line))
                    .map(|line| line.to_string()),
            );
            continue;
        };
        let is_ours =
            |line: &str| line.contains("- {\"command\":") && line.contains(" hook hermes");
        let mut kept: Vec<_> = lines.iter().map(|line| line.to_string()).collect();
        kept.retain(|line| !is_ours(line));
        let read: Value = serde_yaml::from_str(&kept.join("\n")).ok()?;
        if read[event] != entries {
            let present = read[event].as_array().map_or(0, Vec::len);
            let added = entries.as_array()?.get(present..)?;
            match lines
                .iter()
                .find(|line| line.trim_start().starts_with("- "))
            {
                Some(item) => kept.extend(items(indent(item), added)),
                None => kept = event_lines(depth, event, &entries),
            }
        }
        edited.extend(kept);
    }
    edited.extend(
        wanted
            .iter()
            .flat_map(|(event, entries)| event_lines(depth, event, entries)),
    );
    Some(edited)
}

/// The whole block anew.
fn afresh(hooks: &Value) -> Option<Vec<String>> {
    let events = hooks.as_object().into_iter().flatten();
    let events = events.flat_map(|(event, entries)| event_lines(2, event, entries));
    let header = hooks.is_object().then(|| "hooks:".to_owned());
    Some(header.into_iter().chain(events).collect())
}

fn event_lines(depth: usize, event: &str, entries: &Value) -> Vec<String> {
    let header = format!("{:depth$}{event}:", "");
    match entries.as_array().filter(|entries| !entries.is_empty()) {
        Some(entries) => [header]
            .into_iter()
            .chain(items(depth + 2, entries))
            .collect(),
        None => vec![format!("{header} {entries}")],
    }
}

/// JSON is YAML, and keeps any command a string.
fn items(depth: usize, entries: &[Value]) -> impl Iterator<Item = String> {
    let item = move |entry| format!("{:depth$}- {entry}", "");
    entries.iter().map(item)
}
