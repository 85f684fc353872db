//! What hulls cost a game: rapier's time for one step, as 27 copies of a part fall into a heap.
//!
//! `HULLS=DIR cargo bench --bench step` reads what `scripts/bench/decomposers.py -o DIR` wrote.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use rapier3d::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Two seconds, at 240 Hz.
const STEPS: u32 = 480;
/// The diagonal that the script scales each part to, in metres.
const SIZE: f32 = 0.2;

fn main() -> Result<()> {
    let Some(folder) = std::env::var_os("HULLS").map(PathBuf::from) else {
        println!("step: set HULLS to a folder that scripts/bench/decomposers.py wrote");
        return Ok(());
    };
    let files = folder.read_dir()?.collect::<std::io::Result<Vec<_>>>()?;
    let stem =
        |file: &std::fs::DirEntry| Some(file.file_name().to_str()?.strip_suffix(".peer.obj")?.to_owned());
    let mut names: Vec<String> = files.iter().filter_map(stem).collect();
    names.sort();

    let mut logs = [0.0; 2];
    for name in &names {
        let time =
            |ending| Ok::<_, Box<dyn Error>>(step_time(&read(&folder.join(format!("{name}.{ending}.obj")))?));
        let [ours, theirs] = [time("hitbox")?, time("peer")?];
        println!("{name:32} ours {ours:7.3} ms, theirs {theirs:7.3} ms");
        logs = [logs[0] + ours.ln(), logs[1] + theirs.ln()];
    }
    let [ours, theirs] = logs.map(|sum| (sum / names.len() as f64).exp());
    println!("{:32} ours {ours:7.3} ms, theirs {theirs:7.3} ms", "geometric mean");
    Ok(())
}

/// One compound, with a hull for each of an OBJ's `o` groups.
fn read(path: &Path) -> Result<SharedShape> {
    let mut hulls: Vec<Vec<Vector>> = Vec::new();
    for line in std::fs::read_to_string(path)?.lines() {
        match (&Vec::from_iter(line.split_whitespace())[..], hulls.last_mut()) {
            (["o", ..], _) => hulls.push(Vec::new()),
            (["v", x, y, z], Some(hull)) => hull.push(Vector::new(x.parse()?, y.parse()?, z.parse()?)),
            _ => {}
        }
    }
    let shapes = hulls.iter().filter_map(|points| Some((Pose::IDENTITY, SharedShape::convex_hull(points)?)));
    Ok(SharedShape::compound(shapes.collect()))
}

/// The mean, in milliseconds. Nothing may sleep, so both sets pay for every step.
fn step_time(shape: &SharedShape) -> f64 {
    let mut world = PhysicsWorld::new();
    world.integration_parameters.length_unit = 0.05;
    world.integration_parameters.dt = 1.0 / 240.0;
    for out in [-Vector::Y, Vector::X, -Vector::X, Vector::Z, -Vector::Z] {
        let wall = RigidBodyBuilder::fixed().translation(out * (2.0 + 1.5 * SIZE));
        world.insert(wall, ColliderBuilder::cuboid(2.0, 2.0, 2.0));
    }
    for index in 0..27_u8 {
        let place = Vector::from([index % 3, index / 9, index / 3 % 3].map(|step| f32::from(step) - 1.0));
        let turn = Vector::new(1.0, 2.3, 0.7) * f32::from(index) + place;
        let body = RigidBodyBuilder::dynamic().translation(place * SIZE).rotation(turn).can_sleep(false);
        world.insert(body, ColliderBuilder::new(shape.clone()));
    }
    let start = Instant::now();
    (0..STEPS).for_each(|_| world.step());
    1000.0 * start.elapsed().as_secs_f64() / f64::from(STEPS)
}
