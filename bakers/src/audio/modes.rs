//! The natural frequencies of a free elastic solid, by the Rayleigh-Ritz method.
//!
//! Displacements are sums of Legendre polynomials over the solid's box, as in resonant ultrasound spectroscopy
//! (Visscher et al., 1991). So it needs no mesh of elements, and a thin plate does not lock.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};
use nalgebra::DMatrix;
use pitcrew_geometry::{Aabb, Mesh, Moments, principal_axes};

/// How many polynomials each component of a displacement has.
const TERMS: usize = 100;
const HIGHEST_DEGREE: usize = 13;
/// About how many lines through its thickness the solid is integrated along.
const LINES: f64 = 1100.0;
/// Gauss's three points on a unit interval, each with its weight.
const GAUSS: [[f64; 2]; 3] =
    [[0.112_701_665_379_258_3, 5.0 / 18.0], [0.5, 8.0 / 18.0], [0.887_298_334_620_741_7, 5.0 / 18.0]];
/// It is near enough for any metal.
const POISSON: f64 = 0.3;
const RIGID_MOTIONS: usize = 6;

/// In hertz, from the lowest. `speed` is that of sound in a thin rod of it. There are none if the mesh encloses nothing.
pub(super) fn frequencies(mesh: &Mesh, speed: f64) -> Vec<f64> {
    let mesh = aligned(mesh);
    let (bounds, points) = (mesh.bounds(), quadrature(&mesh));
    if points.len() < 3 * TERMS {
        return Vec::new();
    }
    let (terms, half) = (terms(bounds.size()), bounds.size() / 2.0);
    // A column for each point: every term's value there, and then its slopes along x, y and z.
    let mut table = DMatrix::zeros(4 * TERMS, points.len());
    for (mut column, &(point, volume)) in table.column_iter_mut().zip(&points) {
        let [x, y, z] = ((point - bounds.centre()) / half).to_array().map(legendre);
        for (term, &[i, j, k]) in terms.iter().enumerate() {
            let ([x, dx], [y, dy], [z, dz]) = (x[i], y[j], z[k]);
            let values = [x * y * z, dx * y * z / half.x, x * dy * z / half.y, x * y * dz / half.z];
            (0..4).for_each(|block| column[block * TERMS + term] = values[block] * volume.sqrt());
        }
    }
    let (values, slopes) = (table.rows(0, TERMS), table.rows(TERMS, 3 * TERMS));
    let (mass, products) = ((values * values.transpose()).symmetric_eigen(), slopes * slopes.transpose());

    // In this basis the mass matrix is the identity. Terms that are nearly nothing within the solid are left out.
    let kept = (0..TERMS).filter(|&it| mass.eigenvalues[it] > 1e-9 * mass.eigenvalues.max());
    let basis = DMatrix::from_columns(&Vec::from_iter(
        kept.map(|it| mass.eigenvectors.column(it) / mass.eigenvalues[it].sqrt()),
    ));
    let of_axes = |a: usize, b: usize| {
        basis.transpose() * products.view((a * TERMS, b * TERMS), (TERMS, TERMS)) * &basis
    };
    let (count, trace) = (basis.ncols(), of_axes(0, 0) + of_axes(1, 1) + of_axes(2, 2));
    // Lamé's constants, for a Young's modulus of 1.
    let (lambda, mu) = (POISSON / ((1.0 + POISSON) * (1.0 - 2.0 * POISSON)), 0.5 / (1.0 + POISSON));
    let mut stiffness = DMatrix::zeros(3 * count, 3 * count);
    for (a, b) in (0..9).map(|block| (block / 3, block % 3)) {
        let product = of_axes(a, b);
        let block = &product * lambda + (product.transpose() + &trace * f64::from(a == b)) * mu;
        stiffness.view_mut((a * count, b * count), (count, count)).copy_from(&block);
    }
    let mut squares = Vec::from(stiffness.symmetric_eigenvalues().as_slice());
    squares.sort_by(f64::total_cmp);
    // The last digits depend on the processor's instructions, and a bake must not.
    squares.iter().skip(RIGID_MOTIONS).map(|square| (speed * square.max(0.0).sqrt() / TAU).round()).collect()
}

/// On its principal axes, longest along x and thinnest along z.
fn aligned(mesh: &Mesh) -> Mesh {
    let (_, axes) = principal_axes(Moments::of_mesh(mesh).inertia());
    let turned = mesh.transformed(DAffine3::from_mat3(axes.transpose()));
    let (size, mut order) = (turned.bounds().size(), [0, 1, 2]);
    order.sort_by(|&a, &b| size[b].total_cmp(&size[a]));
    Mesh {
        positions: turned.positions.iter().map(|point| order.map(|axis| point[axis]).into()).collect(),
        ..turned
    }
}

/// Each one's degree along x, y and z. Bending needs two degrees through any thickness, and the rest go where it is long.
fn terms(size: DVec3) -> Vec<[usize; 3]> {
    let cost = |degrees: &[usize; 3]| -> f64 {
        (0..3)
            .map(|axis| {
                0.6 * degrees[axis].min(2) as f64
                    + degrees[axis].saturating_sub(2) as f64 * (size.x / size[axis]).sqrt()
            })
            .sum()
    };
    let side = HIGHEST_DEGREE + 1;
    let mut all = Vec::from_iter((0..side.pow(3)).map(|at| [at % side, at / side % side, at / side / side]));
    all.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    all.truncate(TERMS);
    all
}

/// The value and the slope of each.
fn legendre(x: f64) -> [[f64; 2]; HIGHEST_DEGREE + 1] {
    let mut all = [[1.0, 0.0]; HIGHEST_DEGREE + 1];
    all[1] = [x, 1.0];
    for degree in 2..all.len() {
        let (n, [last, slope], [before, _]) = (degree as f64, all[degree - 1], all[degree - 2]);
        all[degree] = [((2.0 * n - 1.0) * x * last - (n - 1.0) * before) / n, n * last + x * slope];
    }
    all
}

/// Points within it, each with the volume that it stands for.
fn quadrature(mesh: &Mesh) -> Vec<(DVec3, f64)> {
    let Aabb { min, max } = mesh.bounds();
    let size = max - min;
    if size.z <= 0.0 {
        return Vec::new();
    }
    // The lines crowd toward the box's edges, as a polynomial's swings do, and are off its middle, where meshes have edges.
    let across = (LINES * (size.y / size.x).sqrt()).sqrt().max(12.0);
    let cells = |axis: usize, count: f64| {
        let edge = |step: usize| {
            min[axis] + size[axis] * (0.5 - 0.5 * libm::cos(TAU / 2.0 * step as f64 / count.floor()))
        };
        Vec::from_iter((0..count as usize).map(|step| {
            (
                edge(step) + (0.5 + 1e-6 * (axis + 1) as f64) * (edge(step + 1) - edge(step)),
                edge(step + 1) - edge(step),
            )
        }))
    };
    let (columns, rows) = (cells(0, LINES / across), cells(1, across));
    let mut crossings = vec![Vec::new(); columns.len() * rows.len()];
    for [a, b, c] in mesh.iter_triangles() {
        let (low, high, area) = (a.min(b).min(c), a.max(b).max(c), (b - a).xy().perp_dot((c - a).xy()));
        let within = |lines: &[(f64, f64)], axis: usize| {
            lines.partition_point(|it| it.0 < low[axis])..lines.partition_point(|it| it.0 <= high[axis])
        };
        for (x, y) in within(&columns, 0).flat_map(|x| within(&rows, 1).map(move |y| (x, y))) {
            let [p, q, r] = [a, b, c].map(|corner| corner.xy() - DVec2::new(columns[x].0, rows[y].0));
            let shares = DVec3::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q)) / area;
            if shares.cmpgt(DVec3::ZERO).all() && shares.is_finite() {
                crossings[y * columns.len() + x].push((shares.dot(DVec3::new(a.z, b.z, c.z)), area.signum()));
            }
        }
    }
    let mut points = Vec::new();
    for (at, line) in crossings.iter_mut().enumerate() {
        let (((x, width), (y, depth)), mut winding) =
            ((columns[at % columns.len()], rows[at / columns.len()]), 0.0);
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &[(from, turn), (to, _)] in line.array_windows() {
            winding += turn;
            let inside = GAUSS.into_iter().filter(|_| winding != 0.0 && to > from);
            points.extend(inside.map(|[along, weight]| {
                (DVec3::new(x, y, from + along * (to - from)), weight * (to - from) * width * depth)
            }));
        }
    }
    points
}
