//! The user's own guards: the commands in `belay.check`.

use std::path::Path;

use crate::error::Result;
use crate::git::{Call, check_failed, command_in};
use crate::settings::Settings;

pub fn checks(folder: &Path, settings: &Settings) -> Result<()> {
    for check in &settings.checks {
        let mut shell = Call::new(command_in(folder, "sh")).arg("-c").arg(check);
        let output = shell.output()?;
        if !output.status.success() {
            return Err(check_failed(&format!("The check `{check}`"), &output));
        }
    }
    Ok(())
}
