//! The boundaries that only Linux offers. Elsewhere each one reports that it is unsupported.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod native;

pub use self::native::{
    adopt_orphans, close_range, confine_writes_by_mounts, enter_landlock, enter_network,
    has_only_loopback, kill_children, signal_rules, vfork, write_rules,
};

/// Which network a keeper lives in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Network {
    #[default]
    Inherited,
    /// A new one with only loopback, which takes privilege.
    Own,
    /// The same inside a user namespace, in which the user keeps their own ids.
    OwnAsUser,
}
