use glam::DVec3;
use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;

/// A welded mesh's open edges between the vertices that are wanted, joined into loops that run the other way.
pub(crate) fn open_loops(mesh: &Mesh, is_wanted: impl Fn(DVec3) -> bool) -> Vec<Vec<u32>> {
    let edges = mesh.triangles.iter().flat_map(|&[a, b, c]| [[b, a], [c, b], [a, c]]);
    let mut edges =
        Vec::from_iter(edges.filter(|edge| edge.iter().all(|&end| is_wanted(mesh.positions[end as usize]))));
    edges.sort_unstable();
    let open: Vec<[u32; 2]> =
        edges.iter().copied().filter(|&[from, to]| edges.binary_search(&[to, from]).is_err()).collect();

    let mut next: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
    open.iter().for_each(|&[from, to]| next.entry(from).or_default().push(to));
    let follow = |[start, _]: [u32; 2]| {
        let (mut ring, mut at) = (Vec::new(), start);
        while let Some(following) = next.get_mut(&at).and_then(Vec::pop) {
            ring.push(std::mem::replace(&mut at, following));
            if at == start {
                return Some(ring).filter(|ring| ring.len() > 2);
            }
        }
        None
    };
    open.into_iter().filter_map(follow).collect()
}

/// Triangles of places in `vertices`. It handles concave polygons, where a fan would cover empty space.
pub(crate) fn triangulate(positions: &[DVec3], vertices: &[u32]) -> Vec<[usize; 3]> {
    let fan = (2..vertices.len()).map(|last| [0, last - 1, last]);
    let normal_of = |triangle: [usize; 3]| {
        let [a, b, c] = triangle.map(|place| positions[vertices[place] as usize]);
        (b - a).cross(c - a)
    };
    let normal = fan.clone().map(normal_of).sum::<DVec3>().normalize_or(DVec3::Y);
    if fan.clone().all(|triangle| normal_of(triangle).dot(normal) >= 0.0) {
        return fan.collect();
    }
    let (across, up) = normal.any_orthonormal_pair();
    let flat: Vec<f64> =
        vertices.iter().flat_map(|&i| [across, up].map(|axis| axis.dot(positions[i as usize]))).collect();
    let facing =
        |&[a, b, c]: &[usize; 3]| if normal_of([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] };
    match earcutr::earcut(&flat, &[], 2) {
        Ok(ears) if !ears.is_empty() => ears.as_chunks().0.iter().map(facing).collect(),
        _ => fan.collect(),
    }
}

/// The triangles of a strip, without the collapsed ones that join it to the next.
pub(crate) fn strip(vertices: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    let alternate = |(i, three): (usize, &[u32])| [three[0], three[1 + i % 2], three[2 - i % 2]];
    vertices.windows(3).enumerate().map(alternate).filter(|[a, b, c]| a != b && b != c && c != a)
}

pub(crate) fn fan(vertices: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    vertices.windows(3).map(|three| [vertices[0], three[1], three[2]])
}
