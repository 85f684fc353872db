//! Where the tabs are docked, in a stored form that does not depend on `egui_dock`'s.

use egui_dock::{DockState, Node, NodeIndex, Split, TabIndex, Tree};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::Tab;

/// The dock keeps its tree in an array, which doubles with each level.
const DEEPEST: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Arrangement {
    Tabs {
        tabs: Vec<Tab>,
        shown: usize,
    },
    Split {
        /// One half is over the other, and not beside it.
        stacked: bool,
        /// How much of the room the first half has.
        share: f32,
        halves: Box<[Self; 2]>,
    },
}

impl Default for Arrangement {
    fn default() -> Self {
        Self::Tabs { tabs: Tab::VARIANTS.to_vec(), shown: 0 }
    }
}

impl Arrangement {
    pub fn of(dock: &DockState<Tab>) -> Self {
        Self::under(dock.main_surface(), NodeIndex::root()).unwrap_or_default()
    }

    fn under(tree: &Tree<Tab>, index: NodeIndex) -> Option<Self> {
        Some(match tree.iter().nth(index.0)? {
            Node::Empty => return None,
            Node::Leaf(leaf) => Self::Tabs { tabs: leaf.tabs.clone(), shown: leaf.active.0 },
            node @ (Node::Vertical(split) | Node::Horizontal(split)) => Self::Split {
                stacked: node.is_vertical(),
                share: split.fraction,
                halves: Box::new([Self::under(tree, index.left())?, Self::under(tree, index.right())?]),
            },
        })
    }

    /// A tab that it lacks is added. If it has one twice, or an empty place, the default is used.
    pub fn to_dock(&self) -> DockState<Tab> {
        let (mut dock, mut missing) = (DockState::new(vec![Tab::Home]), Tab::VARIANTS.to_vec());
        match self.lay_out(dock.main_surface_mut(), NodeIndex::root(), &mut missing) {
            Some(()) => missing.into_iter().for_each(|tab| dock.push_to_first_leaf(tab)),
            None => dock = Self::default().to_dock(),
        }
        dock
    }

    fn lay_out(&self, tree: &mut Tree<Tab>, index: NodeIndex, missing: &mut Vec<Tab>) -> Option<()> {
        match self {
            Self::Tabs { tabs, shown } => {
                for tab in tabs {
                    missing.remove(missing.iter().position(|other| other == tab)?);
                }
                let leaf = tree[index].get_leaf_mut()?;
                (leaf.tabs, leaf.active) = (tabs.clone(), TabIndex(*shown));
                tabs.get(*shown).map(drop)
            }
            Self::Split { .. } if index.level() > DEEPEST => None,
            Self::Split { stacked, share, halves } => {
                let way = if *stacked { Split::Below } else { Split::Right };
                let places = tree.split_tabs(index, way, share.clamp(0.05, 0.95), vec![Tab::Home]);
                halves.iter().zip(places).try_for_each(|(half, place)| half.lay_out(tree, place, missing))
            }
        }
    }
}
