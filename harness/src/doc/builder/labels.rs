//! Ties each label to the blocks that it marks.

use super::{Builder, Container};
use crate::doc::{Label, LabelKind, Span};

impl Builder {
    /// Adds a label that marks the blocks from here up to [`Self::close_label`].
    pub fn open_label(&mut self, kind: LabelKind, text: &str, span: Span) -> usize {
        let next = self.blocks.len();
        self.labels.push(Label {
            kind,
            text: Vec::from_iter(text.split_whitespace()).join(" "),
            span,
            blocks: next..next,
        });
        self.labels.len() - 1
    }

    pub fn close_label(&mut self, label: usize) {
        self.labels[label].blocks.end = self.blocks.len();
    }

    /// Labels the block that is being read. If that has no text, the badge stands alone.
    pub fn badge(&mut self, text: &str, span: Span) {
        if !text.trim().is_empty() {
            let label = self.open_label(LabelKind::Badge, text, span);
            self.badges.push(label);
        }
    }

    /// Labels the rest of the innermost quote or item.
    pub fn label_container(&mut self, kind: LabelKind, text: &str, span: Span) {
        let label = self.open_label(kind, text, span);
        match self.containers.last_mut() {
            Some(open) if open.label.is_none() => open.label = Some(label),
            _ => self.badges.push(label),
        }
    }

    /// Opens a quote that is labelled with its `kind`, such as `note`.
    pub fn open_admonition(&mut self, kind: &str, marker: Span) {
        self.open(Container::Quote, marker.start);
        self.label_container(LabelKind::Admonition, kind, marker);
    }

    /// Ends the badges of the block that was being read, which is now in `blocks` if it had text.
    pub(super) fn close_badges(&mut self) {
        while let Some(label) = self.badges.pop() {
            self.close_label(label);
        }
    }
}
