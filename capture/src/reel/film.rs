use std::path::PathBuf;

use pitcrew_render::Adapter;

use crate::{Quality, Size};

/// What was written.
#[derive(Clone, Debug)]
pub struct Film {
    pub name: String,
    pub files: Vec<PathBuf>,
    pub frames: u64,
    pub fps: u32,
    pub size: Size,
    pub quality: Quality,
    pub adapter: Adapter,
}
