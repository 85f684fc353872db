//! A design as it is stored.

use pitcrew_geometry::Convex;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::{Design, DesignPart, FRAME, Mount, hull};
use crate::Tuning;

const FORMAT: u64 = 1;

/// Why there is no [`Design`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    #[error("it is no robot that `pitcrew bake --engine` wrote: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it is of format {0}, and this release reads {FORMAT}")]
    Format(u64),
    #[error("it has no shapes")]
    Empty,
    #[error("`{0}` needs a mass and an inertia")]
    NoMass(String),
    #[error("`{0}` has a parent, a part or a vertex that is not there")]
    Dangling(String),
}

impl Design {
    /// Reads a file from `robots/` in an engine's folder.
    pub fn from_json(text: &str) -> Result<Self, DesignError> {
        Self::deserialize(fields(text)?)?.checked()
    }

    /// Each link's parts become one, which changes nothing but the part that a hit names.
    pub fn to_json(&self) -> Value {
        let mut design = self.clone();
        design.parts.clear();
        for (index, link) in design.links.iter_mut().enumerate() {
            let vertices = Vec::from_iter(self.vertices_of(index));
            let vertices = if vertices.is_empty() { vertices } else { hull(vertices).positions };
            design.parts.push(DesignPart { name: link.name.clone(), link: index, vertices });
            link.solids.iter_mut().for_each(|solid| solid.parts = vec![index]);
        }
        let mut fields = json!(design);
        fields["format"] = FORMAT.into();
        fields
    }

    fn checked(self) -> Result<Self, DesignError> {
        if self.links.is_empty() || self.vertices().next().is_none() {
            return Err(DesignError::Empty);
        }
        if let Some(part) = self.parts.iter().find(|part| part.link >= self.links.len()) {
            return Err(DesignError::Dangling(part.name.clone()));
        }
        let is_whole = |convex: &Convex| match convex {
            Convex::Hull(mesh) => {
                mesh.triangles.as_flattened().iter().all(|&it| (it as usize) < mesh.positions.len())
            }
            _ => true,
        };
        for (index, link) in self.links.iter().enumerate() {
            let has_parent = if matches!(link.mount, Mount::Frame) {
                index.max(link.parent) == FRAME
            } else {
                link.parent < index
            };
            let mut solids = link.solids.iter();
            if !has_parent
                || !solids
                    .all(|it| is_whole(&it.convex) && it.parts.iter().all(|&part| part < self.parts.len()))
            {
                return Err(DesignError::Dangling(link.name.clone()));
            }
            if link.mass.amount <= 0.0 {
                return Err(DesignError::NoMass(link.name.clone()));
            }
        }
        Ok(self)
    }
}

impl Tuning {
    /// The project's, from the same file as a [`Design`].
    pub fn from_json(text: &str) -> Result<Self, DesignError> {
        Ok(Self::deserialize(&fields(text)?["tuning"])?)
    }
}

fn fields(text: &str) -> Result<Value, DesignError> {
    let fields: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    match u64::deserialize(&fields["format"])? {
        FORMAT => Ok(fields),
        other => Err(DesignError::Format(other)),
    }
}

/// JSON has no infinity, so that is null.
pub(super) fn or_infinite<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or(f64::INFINITY))
}
