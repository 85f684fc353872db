//! One refresh of the set builder's preview, among 900 foundations and among 9,000.
//!
//! They stand apart, so that all eight sockets of each are open. Each refresh has another aim.

use std::error::Error;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use glam::DVec3;
use pitcrew_base::Random;
use pitcrew_geometry::Ray;
use pitcrew_kit::Catalogue;
use pitcrew_kit::set::{Authority, Builder, Change, Mode, Placement};

/// From one foundation's middle to the next, in metres. A third fits between them.
const PITCH: f64 = 4.0;

fn field(columns: u32, rows: u32) -> Result<Authority, Box<dyn Error>> {
    let (mut authority, mut builder) = (Authority::default(), Builder::new(0));
    let foundation = Catalogue::built_in().piece("foundation")?;
    for place in 0..columns * rows {
        let [x, z] = [(place % columns, columns), (place / columns, rows)]
            .map(|(at, of)| f64::from(at) - f64::from(of / 2));
        let placement = Placement::new(foundation.clone(), DVec3::new(x, 0.0, z) * PITCH, DVec3::ZERO);
        authority.submit(builder.request(Change::Place(placement)));
    }
    let set = authority.set();
    assert_eq!(
        set.pieces().flat_map(|(id, _)| set.open_sockets(id, None)).count(),
        8 * (columns * rows) as usize
    );
    Ok(authority)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("preview");
    for (columns, rows) in [(30, 30), (100, 90)] {
        let authority = field(columns, rows)?;
        let cases = [
            ("socket", "wall", Mode::Socket, true),
            ("grid", "wall", Mode::Grid, true),
            ("free", "crate", Mode::Free, true),
            ("refused", "foundation", Mode::Grid, false),
        ];
        for (name, piece, mode, fits) in cases {
            let (mut builder, mut random) = (Builder::new(0), Random::new([0]));
            builder.select(Catalogue::built_in().piece(piece)?.clone());
            // From 6 m up and 8 m back, at anywhere in the field.
            let anywhere = std::iter::repeat_with(|| {
                let [x, z] = [columns, rows].map(|count| random.signed() * PITCH * f64::from(count / 2 - 1));
                let back =
                    DVec3::new(random.signed(), 0.0, random.signed()).normalize() * 8.0 + DVec3::Y * 6.0;
                Ray { origin: DVec3::new(x, 0.0, z) + back, direction: -back.normalize() }
            });
            let is_the_case = |&aim: &Ray| {
                let preview = builder.refresh(&authority, aim);
                (preview.mode, preview.reasons.is_empty()) == (Some(mode), fits)
            };
            let aims: Vec<Ray> = anywhere.filter(is_the_case).take(4096).collect();
            let mut next = aims.iter().cycle();
            group.bench_function(BenchmarkId::new(name, columns * rows), |bencher| {
                bencher.iter(|| {
                    next.next().map(|&aim| black_box(builder.refresh(&authority, aim)).ghosts.len())
                });
            });
        }
    }
    group.finish();
    Ok(())
}
