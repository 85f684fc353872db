//! The desktop hub.
