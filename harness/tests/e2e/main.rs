//! End-to-end tests: each drives the `docanary` binary on a project made for it.

mod authoring;
mod base;
mod bisect;
mod claims;
mod controls;
mod controls_v2;
mod diagnostics;
mod documents;
mod examples;
mod extractor;
mod gate;
mod init;
mod library;
mod recording;
mod released;
mod reports;
mod sandbox;
mod scan;
mod shards;
mod steps;
mod subjects;
mod support;
mod upkeep;
mod watch;
