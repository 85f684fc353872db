//! Joins a glTF mesh's primitives into one mesh.

use glam::DVec3;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use pitcrew_geometry::Mesh;

use super::buffers::Buffers;
use super::document::extension;
use super::{accessor, draco};
use crate::error::{Result, Within, bail};
use crate::limits::{self, MAX_TRIANGLES};
use pitcrew_base::Colour;

/// The triangles, and the colour that covers most of their area.
pub(super) fn join(buffers: &Buffers, primitives: &[Primitive]) -> Result<(Mesh, Option<Colour>)> {
    let mut mesh = Mesh::default();
    let mut areas: Vec<(Colour, f64)> = Vec::new();
    for (index, primitive) in primitives.iter().enumerate() {
        let face = read(buffers, primitive).within(|| format!("primitive {index}"))?;
        if let Some(colour) =
            primitive.material.and_then(|material| *buffers.document.colours.get(material.value())?)
        {
            let area: f64 =
                (0..face.triangles.len()).map(|triangle| face.area_vector(triangle).length()).sum();
            match areas.iter_mut().find(|(known, _)| *known == colour) {
                Some((_, total)) => *total += area,
                None => areas.push((colour, area)),
            }
        }
        limits::check(mesh.triangles.len() + face.triangles.len(), MAX_TRIANGLES, "triangles")?;
        mesh.append(&face);
    }
    Ok((mesh, areas.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(colour, _)| colour)))
}

fn read(buffers: &Buffers, primitive: &Primitive) -> Result<Mesh> {
    let Some(position) =
        primitive.attributes.get(&Checked::Valid(Semantic::Positions)).map(|index| index.value())
    else {
        return Ok(Mesh::default());
    };
    let extensions = primitive.extensions.as_ref().map(|extensions| &extensions.others);
    let packed: Option<draco::Packed> = extension(extensions, &[draco::NAME])?;
    let (positions, indices, mode) = if let Some(packed) = packed {
        let (mut positions, indices) = packed.unpack(buffers.view(packed.buffer_view)?)?;
        let divisor = accessor::divisor(buffers.document.accessors.get(position)?);
        positions.iter_mut().for_each(|point| *point /= divisor);
        if let Some(point) = positions.iter().find(|point| !point.is_finite()) {
            bail!("its Draco data has a vertex at {point}, which is not a finite number");
        }
        (positions, indices, Checked::Valid(Mode::Triangles))
    } else {
        let positions: Vec<DVec3> = accessor::read(buffers, position)?.into_iter().map(DVec3::from).collect();
        let indices = match primitive.indices {
            Some(indices) => whole_numbers(accessor::read(buffers, indices.value())?)?,
            None => (0..positions.len() as u32).collect(),
        };
        (positions, indices, primitive.mode)
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= positions.len()) {
        bail!("vertex index {index} is out of range: there are {} vertices", positions.len());
    }

    let triangles: Vec<[u32; 3]> = match mode {
        Checked::Valid(Mode::Triangles) if indices.len().is_multiple_of(3) => indices.as_chunks().0.to_vec(),
        Checked::Valid(Mode::Triangles) => bail!("{} indices do not make whole triangles", indices.len()),
        Checked::Valid(Mode::TriangleStrip) => {
            let alternate = |(i, three): (usize, &[u32])| [three[0], three[1 + i % 2], three[2 - i % 2]];
            let alternating = indices.windows(3).enumerate().map(alternate);
            // Strips are joined by collapsed triangles, which are no fault.
            alternating.filter(|[a, b, c]| a != b && b != c && c != a).collect()
        }
        Checked::Valid(Mode::TriangleFan) => {
            indices.windows(3).map(|three| [indices[0], three[1], three[2]]).collect()
        }
        _ => bail!("its `mode` is not one that glTF has"),
    };
    Ok(Mesh::compact(&positions, triangles))
}

fn whole_numbers(values: Vec<[f64; 1]>) -> Result<Vec<u32>> {
    let whole = |[value]: [f64; 1]| match value as u32 {
        index if f64::from(index) == value => Ok(index),
        _ => bail!("vertex index {value} is not a whole number of zero or more"),
    };
    values.into_iter().map(whole).collect()
}
