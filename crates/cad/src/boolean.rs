//! Takes one solid away from another, with Manifold.

use glam::DVec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{BooleanEngine, Error, MeshGL64};
use pitcrew_geometry::{Mesh, Topology, weld};

/// `None` unless both are closed.
pub(crate) fn difference(solid: &Mesh, cutter: &Mesh) -> Option<Mesh> {
    if solid.bounds().gap(cutter.bounds()) > 0.0 {
        return Some(solid.clone());
    }
    let left = manifold(solid)?.difference_with_engine(&manifold(cutter)?, BooleanEngine::Auto);
    let mesh = sound(left)?.get_mesh_gl64(-1);
    Some(Mesh {
        positions: mesh
            .vert_properties
            .chunks(mesh.num_prop.max(3) as usize)
            .map(DVec3::from_slice)
            .collect(),
        triangles: mesh
            .tri_verts
            .as_chunks::<3>()
            .0
            .iter()
            .map(|triangle| triangle.map(|it| it as u32))
            .collect(),
    })
}

fn manifold(mesh: &Mesh) -> Option<Manifold> {
    let mut mesh = weld(mesh);
    Topology::repair(&mut mesh);
    sound(Manifold::from_mesh_gl64_robust(&MeshGL64 {
        num_prop: 3,
        vert_properties: mesh.positions.iter().flat_map(DVec3::to_array).collect(),
        tri_verts: mesh.triangles.as_flattened().iter().map(|&index| index.into()).collect(),
        ..MeshGL64::default()
    }))
}

fn sound(manifold: Manifold) -> Option<Manifold> {
    (manifold.status() == Error::NoError).then_some(manifold)
}
