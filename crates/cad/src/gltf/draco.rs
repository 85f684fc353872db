//! `KHR_draco_mesh_compression`.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use serde::Deserialize;

use crate::error::{Result, bail, fault};
use crate::limits::MAX_TRIANGLES;

pub(super) const NAME: &str = "KHR_draco_mesh_compression";

/// Far more faces than even a regular grid packs into one byte.
const FACES_PER_BYTE: u64 = 2000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Packed {
    pub buffer_view: usize,
    /// Each one's id in the Draco data.
    attributes: BTreeMap<String, u32>,
}

pub(super) struct Unpacked {
    mesh: draco_core::Mesh,
    attributes: BTreeMap<String, u32>,
}

impl Packed {
    pub fn unpack(self, bytes: &[u8]) -> Result<Unpacked> {
        let most = (FACES_PER_BYTE * bytes.len() as u64).min(MAX_TRIANGLES as u64);
        let limits = DecodeLimits::default().with_max_faces(most).with_max_points(3 * most);
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh)
            .map_err(|error| fault!("its Draco data is damaged or cut short: {error}"))?;
        Ok(Unpacked { mesh, attributes: self.attributes })
    }
}

impl Unpacked {
    /// Three for each triangle.
    pub fn indices(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|index| index.0).collect()
    }

    /// Finite numbers for each vertex, over the `divisor`.
    pub fn attribute<const N: usize>(&self, name: &str, divisor: f64) -> Result<Vec<[f64; N]>> {
        let attribute = self.attributes.get(name).and_then(|&id| self.mesh.attribute_by_unique_id(id));
        let attribute = attribute.ok_or_else(|| fault!("its Draco data has no {name}"))?;
        let values = attribute.read_f32s(self.mesh.num_points(), N);
        if let Some(value) = values.iter().find(|value| !value.is_finite()) {
            bail!("its Draco data has a {name} of {value}, which is not a finite number");
        }
        Ok(values
            .as_chunks()
            .0
            .iter()
            .map(|element| element.map(|value| f64::from(value) / divisor))
            .collect())
    }
}
