//! Works the hub's real interface, with no window.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod capture;
mod hitboxes;
mod library;
mod matches;
mod mending;
mod sets;
mod shell;
mod user;
mod workshop;
