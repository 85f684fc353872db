//! `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use glam::DVec3;
use serde::Deserialize;

use crate::error::{Result, fault};
use crate::limits::MAX_TRIANGLES;

pub(super) const NAME: &str = "KHR_draco_mesh_compression";

/// Far more faces than even a regular grid packs into one byte.
const FACES_PER_BYTE: u64 = 2000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Packed {
    pub buffer_view: usize,
    attributes: Attributes,
}

#[derive(Deserialize)]
struct Attributes {
    #[serde(rename = "POSITION")]
    position: u32,
}

impl Packed {
    /// Positions, and three indices for each triangle.
    pub fn unpack(&self, bytes: &[u8]) -> Result<(Vec<DVec3>, Vec<u32>)> {
        let most = (FACES_PER_BYTE * bytes.len() as u64).min(MAX_TRIANGLES as u64);
        let limits = DecodeLimits::default().with_max_faces(most).with_max_points(3 * most);
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh)
            .map_err(|error| fault!("its Draco data is damaged or cut short: {error}"))?;

        let id = self.attributes.position;
        let attribute = mesh
            .attribute_by_unique_id(id)
            .ok_or_else(|| fault!("its Draco data has no attribute {id} for positions"))?;
        let values = attribute.read_f32s(mesh.num_points(), 3);
        let positions =
            values.as_chunks::<3>().0.iter().map(|point| DVec3::from(point.map(f64::from))).collect();
        Ok((positions, mesh.faces().iter().flatten().map(|index| index.0).collect()))
    }
}
