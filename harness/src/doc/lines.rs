//! Line numbers for byte offsets.

/// Where each line but the first begins.
#[derive(Clone, Debug)]
pub(super) struct Lines(Vec<u32>);

impl Lines {
    pub fn of(source: &str) -> Self {
        let bytes = source.as_bytes();
        let ends_line = |at: usize| match bytes[at] {
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let ends = (0..bytes.len()).filter(|&at| ends_line(at));
        Self(ends.map(|at| at as u32 + 1).collect())
    }

    /// The line, counted from 1, that holds `offset`.
    pub fn at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&start| start as usize <= offset)
    }
}
