//! Numbers that are checked as they are read, and seeded random ones.

pub mod checked;
mod random;

pub use random::Random;
