//! Workflow commands that annotate a pull request in GitHub Actions.

use super::inert::{clip, defused, line};
use super::{finding, overview};
use crate::receipt::Receipt;

/// The runner drops a step's summary that is over 1 MiB.
pub const SUMMARY_BYTES: usize = 1 << 20;
/// How many errors of one step GitHub shows as annotations. The rest stay in the log.
const SHOWN: usize = 10;
/// The runner cuts a message at 4096 characters.
const MESSAGE_WIDTH: usize = 4000;

pub fn annotations(receipt: &Receipt) -> String {
    let findings = finding::all(receipt);
    let errors = findings.iter().map(|finding| {
        let (file, at) = finding.anchor(receipt);
        let title = format!("{} {}", finding.code, finding.id.unwrap_or_default());
        let (file, title) = (property(&file), property(&title));
        let message = data(&finding.to_string());
        format!("::error file={file},line={at},title={title}::{message}\n")
    });
    let (verdict, counts) = (overview::verdict(receipt), overview::tally(receipt));
    let mut notice = vec![format!("{verdict}: {counts}.")];
    notice.extend(overview::caveats(receipt));
    if let count @ 1.. = findings.len().saturating_sub(SHOWN) {
        notice.push(format!(
            "GitHub shows {SHOWN} errors; the log has {count} more."
        ));
    }
    let notice = format!("::notice title=docanary::{}\n", data(&notice.join(" ")));
    errors.chain([notice]).collect()
}

fn data(text: &str) -> String {
    let text = clip(&defused(text), MESSAGE_WIDTH);
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&line(text)).replace(':', "%3A").replace(',', "%2C")
}
