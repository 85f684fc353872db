//! Joins a glTF mesh's primitives into one mesh.

use glam::{DAffine3, DVec2, DVec3, Vec2};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use pitcrew_geometry::Mesh;

use super::buffers::Buffers;
use super::document::extension;
use super::materials::Mapped;
use super::{accessor, draco};
use crate::appearance::Appearance;
use crate::error::{Result, Within, bail};
use crate::limits::{self, MAX_TRIANGLES};
use crate::material::Face;
use crate::polygon;

/// With a skin's joint matrices, the mesh is posed by them.
pub(super) fn join(
    buffers: &Buffers,
    primitives: &[Primitive],
    materials: &[Mapped],
    joints: Option<&[DAffine3]>,
) -> Result<(Mesh, Appearance)> {
    let (mut mesh, mut faces) = (Mesh::default(), Vec::new());
    for (index, primitive) in primitives.iter().enumerate() {
        let material = primitive.material.and_then(|material| materials.get(material.value()));
        let read = Vertices::of(buffers, primitive).and_then(|vertices| vertices.surface(material, joints));
        let (piece, its_faces) = read.within(|| format!("primitive {index}"))?;
        limits::check(mesh.triangles.len() + piece.triangles.len(), MAX_TRIANGLES, "triangles")?;
        mesh.append(&piece);
        faces.extend(its_faces);
    }
    let appearance = Appearance::of(&mesh, faces);
    Ok((mesh, appearance))
}

/// Those of one primitive, wherever they are stored.
struct Vertices<'a> {
    buffers: &'a Buffers<'a>,
    primitive: &'a Primitive,
    draco: Option<draco::Unpacked>,
}

impl<'a> Vertices<'a> {
    fn of(buffers: &'a Buffers<'a>, primitive: &'a Primitive) -> Result<Self> {
        let extensions = primitive.extensions.as_ref().map(|extensions| &extensions.others);
        let packed: Option<draco::Packed> = extension(extensions, &[draco::NAME])?;
        let unpack =
            |packed: draco::Packed| buffers.view(packed.buffer_view).and_then(|view| packed.unpack(view));
        Ok(Self { buffers, primitive, draco: packed.map(unpack).transpose()? })
    }

    /// Empty if it has none.
    fn attribute<const N: usize>(&self, semantic: Semantic) -> Result<Vec<[f64; N]>> {
        let name = semantic.to_string();
        let Some(index) = self.primitive.attributes.get(&Checked::Valid(semantic)) else {
            return Ok(Vec::new());
        };
        match &self.draco {
            Some(draco) => {
                draco.attribute(&name, accessor::divisor(self.buffers.document.accessors.get(index.value())?))
            }
            None => accessor::read(self.buffers, index.value()),
        }
    }

    fn surface(&self, material: Option<&Mapped>, joints: Option<&[DAffine3]>) -> Result<(Mesh, Vec<Face>)> {
        if !self.primitive.attributes.contains_key(&Checked::Valid(Semantic::Positions)) {
            return Ok(Default::default());
        }
        let mut positions = Vec::from_iter(self.attribute(Semantic::Positions)?.into_iter().map(DVec3::from));
        if let Some(joints) = joints {
            self.pose(&mut positions, joints)?;
        }
        let triangles = self.triangles(positions.len())?;

        // They have no bearing on the shape, so damage to them is no fault.
        let uvs = self.attribute(Semantic::TexCoords(material.map_or(0, |it| it.uv_set))).unwrap_or_default();
        let uv_transform = material.map(|it| it.uv_transform).unwrap_or_default();
        let uv = |index: u32| -> Vec2 {
            uv_transform.transform_point2(DVec2::from(uvs[index as usize]).as_vec2())
        };
        let face = |triangle: &[u32; 3]| Face {
            material: material.map(|it| it.material.clone()),
            uvs: (uvs.len() == positions.len()).then(|| triangle.map(uv)),
        };
        let faces = triangles.iter().map(face).collect();
        Ok((Mesh::compact(&positions, triangles), faces))
    }

    /// Linear blend skinning. A vertex with no weight stays where it is.
    fn pose(&self, positions: &mut [DVec3], joints: &[DAffine3]) -> Result<()> {
        let mut sums = vec![(DVec3::ZERO, 0.0); positions.len()];
        let has_set =
            |&set: &u32| self.primitive.attributes.contains_key(&Checked::Valid(Semantic::Joints(set)));
        for set in (0..).take_while(has_set) {
            let (indices, weights) =
                (self.attribute::<4>(Semantic::Joints(set))?, self.attribute::<4>(Semantic::Weights(set))?);
            if indices.len() != positions.len() || weights.len() != positions.len() {
                bail!("it does not have joints and weights for each of its {} vertices", positions.len());
            }
            for (vertex, (sum, total)) in sums.iter_mut().enumerate() {
                for (index, weight) in
                    indices[vertex].into_iter().zip(weights[vertex]).filter(|&(_, weight)| weight > 0.0)
                {
                    let Some(joint) = joints.get(index as usize) else {
                        bail!("joint index {index} is out of range: its skin has {}", joints.len());
                    };
                    *sum += weight * joint.transform_point3(positions[vertex]);
                    *total += weight;
                }
            }
        }
        for (position, (sum, total)) in positions.iter_mut().zip(sums).filter(|(_, (_, total))| *total > 0.0)
        {
            *position = sum / total;
        }
        Ok(())
    }

    fn triangles(&self, vertices: usize) -> Result<Vec<[u32; 3]>> {
        let (indices, mode) = match (&self.draco, self.primitive.indices) {
            (Some(draco), _) => (draco.indices(), Checked::Valid(Mode::Triangles)),
            (None, Some(indices)) => {
                (whole_numbers(accessor::read(self.buffers, indices.value())?)?, self.primitive.mode)
            }
            (None, None) => ((0..vertices as u32).collect(), self.primitive.mode),
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices) {
            bail!("vertex index {index} is out of range: there are {vertices} vertices");
        }
        Ok(match mode {
            Checked::Valid(Mode::Triangles) if indices.len().is_multiple_of(3) => {
                indices.as_chunks().0.to_vec()
            }
            Checked::Valid(Mode::Triangles) => bail!("{} indices do not make whole triangles", indices.len()),
            Checked::Valid(Mode::TriangleStrip) => polygon::strip(&indices).collect(),
            Checked::Valid(Mode::TriangleFan) => polygon::fan(&indices).collect(),
            _ => bail!("its `mode` is not one that glTF has"),
        })
    }
}

fn whole_numbers(values: Vec<[f64; 1]>) -> Result<Vec<u32>> {
    let whole = |[value]: [f64; 1]| match value as u32 {
        index if f64::from(index) == value => Ok(index),
        _ => bail!("vertex index {value} is not a whole number of zero or more"),
    };
    values.into_iter().map(whole).collect()
}
