//! What every reader produces.

use glam::DAffine3;
use pitcrew_base::Unit;
use pitcrew_geometry::Mesh;

use crate::appearance::Appearance;
use crate::axis::SignedAxis;
use crate::tree::Tree;
use crate::warning::Omission;

/// Coordinates beyond this, or a model smaller than its inverse, would not survive as `f32`.
pub(crate) const LARGEST_COORDINATE: f64 = 1e15;

/// A file's contents, in its own coordinates.
pub(crate) struct RawModel {
    pub meshes: Vec<Mesh>,
    pub instances: Vec<Instance>,
    pub tree: Tree,
    /// `None` when the format does not say.
    pub unit: Option<Unit>,
    /// The exporter's notes at the top of a file that has no unit, which may tell of one.
    pub header: String,
    pub up: Up,
    /// `None` for the one that usually goes with its up.
    pub forward: Option<SignedAxis>,
    /// Whether it may have been made for a game engine, which takes some names as orders.
    pub is_game_art: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Instance {
    /// What the format itself calls it.
    pub name: Option<String>,
    /// What a person would call it, where that is found elsewhere.
    pub better_name: Option<String>,
    pub standing: Standing,
    pub omission: Option<Omission>,
    /// An index into the tree.
    pub group: Option<usize>,
    /// In the mesh's frame.
    pub appearance: Appearance,
    pub mesh: usize,
    pub file_from_mesh: DAffine3,
}

#[derive(Clone, Copy)]
pub(crate) enum Up {
    Stated(SignedAxis),
    /// What most programs that write the format use.
    Customary(SignedAxis),
}

impl Instance {
    pub fn best_name(&self) -> Option<&str> {
        self.better_name.as_deref().or(self.name.as_deref())
    }
}

impl RawModel {
    pub fn new(unit: Option<Unit>, up: Up) -> Self {
        Self {
            meshes: Vec::new(),
            instances: Vec::new(),
            tree: Tree::default(),
            unit,
            header: String::new(),
            up,
            forward: None,
            is_game_art: false,
        }
    }

    /// Returns its index.
    pub fn add_mesh(&mut self, mesh: Mesh) -> usize {
        self.meshes.push(mesh);
        self.meshes.len() - 1
    }

    /// Adds a mesh that is used once, where it stands.
    pub fn add(&mut self, name: Option<String>, appearance: Appearance, mesh: Mesh) {
        let mesh = self.add_mesh(mesh);
        self.instances.push(Instance { name, appearance, mesh, ..Instance::default() });
    }

    /// Those that are not left out.
    pub fn kept(&self) -> impl Iterator<Item = &Instance> + Clone {
        self.instances.iter().filter(|instance| instance.omission.is_none())
    }
}

/// How the format itself counts an instance, which decides how it is numbered.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Standing {
    #[default]
    Part,
    /// More of the part before.
    Piece,
    /// No part at all.
    Uncounted,
}
