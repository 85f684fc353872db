//! `motion.bin`: a recording's snapshots, as a table of whole numbers.
//!
//! A row is one snapshot: its step; then for each robot its health and its target (-1 for none); and after those, for
//! each of that robot's links, its translation, rotation, speed, health and condition. The table is stored column by
//! column, each value as a little-endian `i32` less the one before it, which deflates well.

use glam::{Quat, Vec3};

use crate::{Condition, LinkState, RobotState, STEP, Snapshot};

// How many stored units make a metre, a quaternion's 1, a radian a second, and full health.
const LENGTH: f32 = 1e5;
const ROTATION: f32 = 1e5;
const SPEED: f32 = 1e2;
const HEALTH: f32 = 1e7;
const CONDITIONS: [Condition; 3] = [Condition::Working, Condition::Failed, Condition::Lost];

/// `links` has how many each robot has.
pub fn bytes_per_snapshot(links: &[usize]) -> usize {
    4 * (1 + links.iter().map(|links| 2 + 10 * links).sum::<usize>())
}

pub fn encode(snapshots: &[Snapshot]) -> Vec<u8> {
    let rows = Vec::from_iter(snapshots.iter().map(row));
    let mut bytes = Vec::new();
    for column in 0..rows.first().map_or(0, Vec::len) {
        let mut before = 0;
        for row in &rows {
            bytes.extend(row[column].wrapping_sub(before).to_le_bytes());
            before = row[column];
        }
    }
    bytes
}

fn row(snapshot: &Snapshot) -> Vec<i32> {
    let whole = |value: f32, scale: f32| (value * scale).round() as i32;
    let mut row = vec![(snapshot.time / STEP).round() as i32];
    for robot in &snapshot.robots {
        row.extend([whole(robot.health, HEALTH), robot.target.map_or(-1, |target| target as i32)]);
        for link in &robot.links {
            row.extend(link.translation.to_array().map(|value| whole(value, LENGTH)));
            row.extend(link.rotation.to_array().map(|value| whole(value, ROTATION)));
            row.extend([whole(link.speed, SPEED), whole(link.health, HEALTH), link.condition as i32]);
        }
    }
    row
}

/// `None` unless it holds a snapshot or more, of robots with so many links.
pub fn decode(bytes: &[u8], links: &[usize]) -> Option<Vec<Snapshot>> {
    let width = bytes_per_snapshot(links);
    let count = Some(bytes.len() / width).filter(|&count| count > 0 && count * width == bytes.len())?;
    let (differences, mut row) = (bytes.as_chunks().0, vec![0_i32; width / 4]);
    let next = |index: usize| {
        for (column, value) in row.iter_mut().enumerate() {
            *value = value.wrapping_add(i32::from_le_bytes(differences[column * count + index]));
        }
        snapshot(&row, links)
    };
    (0..count).map(next).collect()
}

fn snapshot(row: &[i32], links: &[usize]) -> Option<Snapshot> {
    let (&step, mut rest) = row.split_first()?;
    let robot = |&count: &usize| {
        let (&[health, target], own) = rest.split_off(..2 + 10 * count)?.split_first_chunk()?;
        let target = usize::try_from(target).ok().filter(|&target| target < links.len());
        let links = own.as_chunks().0.iter().map(link).collect::<Option<_>>()?;
        Some(RobotState { health: health as f32 / HEALTH, target, links })
    };
    Some(Snapshot { time: f64::from(step) * STEP, robots: links.iter().map(robot).collect::<Option<_>>()? })
}

fn link(&[x, y, z, i, j, k, w, speed, health, condition]: &[i32; 10]) -> Option<LinkState> {
    let rotation = glam::IVec4::new(i, j, k, w).as_vec4().try_normalize()?;
    Some(LinkState {
        translation: Vec3::new(x as f32, y as f32, z as f32) / LENGTH,
        rotation: Quat::from_vec4(rotation),
        speed: speed as f32 / SPEED,
        health: health as f32 / HEALTH,
        condition: *CONDITIONS.get(usize::try_from(condition).ok()?)?,
    })
}
