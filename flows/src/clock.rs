//! The time by which things are dated and expire.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The last second that RFC 3339 can write.
const LATEST: u64 = 253_402_300_799;

/// The present, unless `BELAY_NOW` gives another moment in seconds since 1970.
pub fn now() -> SystemTime {
    let given = std::env::var("BELAY_NOW").ok();
    let seconds = given.and_then(|text| text.parse().ok());
    seconds.map_or_else(SystemTime::now, from_seconds)
}

pub fn from_seconds(seconds: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(seconds.min(LATEST))
}

pub fn seconds(time: SystemTime) -> u64 {
    let since = time.duration_since(UNIX_EPOCH);
    since.unwrap_or_default().as_secs()
}

/// How long ago `time` was. A time in the future has no age.
pub fn age(time: SystemTime) -> Duration {
    now().duration_since(time).unwrap_or_default()
}
