//! Each command of a console block stands at a prompt, and matches the output shown for it.
#![no_main]

use docanary::doc::{console, output_matches};

libfuzzer_sys::fuzz_target!(|body: &str| {
    for command in console(body) {
        let prompted = body.lines().nth(command.line).unwrap();
        assert!(prompted.trim_start().starts_with('$') && !command.script.is_empty());
        let shown = command.output.join("\n");
        assert!(shown.contains('\x1b') || output_matches(&command.output, &shown));
        let longer = format!("{shown}\none more line");
        assert!(shown.contains("...") || !output_matches(&command.output, &longer));
    }
});
