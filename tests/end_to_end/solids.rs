//! Meshes to test with.

use glam::{DAffine3, DVec3};
use pitcrew_geometry::{Aabb, Mesh, weld};

pub fn block(min: [f64; 3], max: [f64; 3]) -> Mesh {
    Mesh::cuboid(Aabb { min: min.into(), max: max.into() })
}

pub fn moved(mesh: &Mesh, by: [f64; 3]) -> Mesh {
    mesh.transformed(DAffine3::from_translation(by.into()))
}

pub fn joined(meshes: impl IntoIterator<Item = Mesh>) -> Mesh {
    let mut whole = Mesh::default();
    meshes.into_iter().for_each(|mesh| whole.append(&mesh));
    whole
}

pub fn quad(corners: [[f64; 3]; 4]) -> Mesh {
    Mesh { positions: corners.map(DVec3::from).to_vec(), triangles: vec![[0, 1, 2], [0, 2, 3]] }
}

/// The surface of some cells of a grid, whose lines along each axis are given.
pub fn cells(lines: [&[f64]; 3], is_filled: impl Fn(usize, usize, usize) -> bool) -> Mesh {
    let [nx, ny, nz] = lines.map(|line| line.len() - 1);
    let filled = |[x, y, z]: [usize; 3]| x < nx && y < ny && z < nz && is_filled(x, y, z);
    let mut mesh = Mesh::default();
    for cell in (0..nx * ny * nz).map(|i| [i % nx, i / nx % ny, i / nx / ny]).filter(|&cell| filled(cell)) {
        let mut cuboid =
            block([0, 1, 2].map(|i| lines[i][cell[i]]), [0, 1, 2].map(|i| lines[i][cell[i] + 1]));
        // A cuboid's sides come in the order -x, +x, -y, +y, -z, +z, two triangles each.
        let is_bare = |side: usize| {
            let mut neighbour = cell;
            neighbour[side / 2] = cell[side / 2].wrapping_add_signed([-1, 1][side % 2]);
            !filled(neighbour)
        };
        cuboid.triangles = (0..12).filter(|i| is_bare(i / 2)).map(|i| cuboid.triangles[i]).collect();
        mesh.append(&cuboid);
    }
    weld(&mesh)
}

/// Three cubes of this side, with 16 vertices.
pub fn ell(side: f64) -> Mesh {
    cells([&[0.0, side, 2.0 * side], &[0.0, side, 2.0 * side], &[0.0, side]], |x, y, _| x + y < 2)
}

/// A closed cubical box from the origin to `side`, with an inward-facing void.
pub fn hollow_box(side: f64, wall: f64) -> Mesh {
    let lines = [0.0, wall, side - wall, side];
    cells([&lines; 3], |x, y, z| [x, y, z] != [1; 3])
}

/// Turned about the Y axis.
pub fn turned(profile: &[[f64; 2]], sides: u32) -> Mesh {
    weld(&Mesh::lathe(profile, sides))
}

pub fn rod(radius: f64, height: f64, sides: u32) -> Mesh {
    turned(&[[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]], sides)
}

pub fn tube(outer: f64, inner: f64, height: f64, sides: u32) -> Mesh {
    turned(&[[inner, 0.0], [outer, 0.0], [outer, height], [inner, height], [inner, 0.0]], sides)
}

/// A profile from the bottom of a ball up, through this share of the way to its top.
pub fn arc(radius: f64, share: f64, steps: u32) -> Vec<[f64; 2]> {
    let angles = (0..=steps).map(|step| std::f64::consts::PI * share * f64::from(step) / f64::from(steps));
    angles.map(|angle| [(radius * angle.sin() * 1e12).round() / 1e12, -radius * angle.cos()]).collect()
}

/// A convex mesh round the points.
pub fn convex(points: &[DVec3]) -> Mesh {
    let points: Vec<_> =
        points.iter().map(|point| rapier3d::math::Vector::from(point.as_vec3().to_array())).collect();
    let (corners, triangles) = rapier3d::parry::transformation::convex_hull(&points);
    Mesh {
        positions: corners.iter().map(|corner| corner.to_array().map(f64::from).into()).collect(),
        triangles,
    }
}
