//! The picture that tells which part has which number.

use glam::{DMat3, DVec3, Vec2, Vec3};
use pitcrew_cad::Model;
use pitcrew_geometry::Aabb;
use rayon::prelude::*;

use super::canvas::Canvas;
use super::palette;
use super::raster::{Projection, Raster};

const GAP: usize = 8;
const COLUMNS: usize = 12;
const TILE: usize = 128;
const VIEW: [usize; 2] = [COLUMNS / 2 * (TILE + GAP) - GAP, 600];
/// More tiles than this make a picture too long to search.
const MOST_TILES: usize = 40 * COLUMNS;
const FROM_ABOVE: DVec3 = DVec3::new(-0.8, 0.9, 1.0);

/// A PNG of the model from above and from below, then of each part alone, so that hidden ones show too.
/// Parts are numbered from 1, in the model's order.
pub fn numbered_parts_png(model: &Model) -> Vec<u8> {
    let all: Vec<usize> = (0..model.parts().len()).collect();
    let view_from = |from| {
        let raster = draw(model, &all, from, VIEW, 24.0);
        let mut view = raster.paint(palette, None);
        label_places(&raster, all.len()).into_iter().for_each(|(part, at)| view.badge(at, part + 1));
        view
    };
    let tile_of = |&part: &usize| {
        let mut tile = draw(model, &[part], FROM_ABOVE, [TILE; 2], 16.0).paint(palette, None);
        tile.badge(Vec2::new(22.0, 16.0), part + 1);
        tile
    };
    let views: Vec<Canvas> = [FROM_ABOVE, -FROM_ABOVE].into_par_iter().map(view_from).collect();
    let tiles: Vec<Canvas> = all.par_iter().take(MOST_TILES).map(tile_of).collect();

    let top = VIEW[1] + 2 * GAP;
    let size = [COLUMNS * (TILE + GAP) + GAP, top + tiles.len().div_ceil(COLUMNS) * (TILE + GAP)];
    let mut sheet = Canvas::from_fn(size, |_, _| Vec3::ONE);
    for (index, view) in views.iter().enumerate() {
        sheet.paste(view, [GAP + index * (VIEW[0] + GAP), GAP]);
    }
    for (index, tile) in tiles.iter().enumerate() {
        sheet.paste(tile, [GAP + index % COLUMNS * (TILE + GAP), top + index / COLUMNS * (TILE + GAP)]);
    }
    sheet.png()
}

fn draw(model: &Model, parts: &[usize], from: DVec3, size: [usize; 2], margin: f64) -> Raster {
    let rotation: DMat3 = Projection::view_from_world(from, DVec3::Y);
    let parts = || parts.iter().map(|&index| (index, &model.parts()[index]));
    let seen =
        Aabb::of(parts().flat_map(|(_, part)| model.placed_mesh(part).positions).map(|it| rotation * it));
    let mut raster =
        Raster::new(Projection::new(rotation, seen, Projection::scale_to_fit(seen, size, margin), size));
    parts().for_each(|(index, part)| raster.draw(index, &model.meshes()[part.mesh], part.world_from_part));
    raster
}

/// For each part that shows and has room, the pixel deepest inside what shows of it.
fn label_places(raster: &Raster, parts: usize) -> Vec<(usize, Vec2)> {
    const LEAST_DEPTH: u32 = 3;
    const SPACING: f32 = 25.0;
    let [width, height] = VIEW;
    // Two sweeps give each pixel its distance, in steps, from a pixel of anything else.
    let mut depths = vec![0_u32; width * height];
    let inner = || (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y)));
    let via = |depths: &[u32], (x, y): (usize, usize), others: [(usize, usize); 2]| {
        let through = |(u, v): (usize, usize)| {
            if raster.item_at(u, v) == raster.item_at(x, y) { depths[v * width + u] + 1 } else { 1 }
        };
        through(others[0]).min(through(others[1]))
    };
    for (x, y) in inner() {
        depths[y * width + x] = via(&depths, (x, y), [(x - 1, y), (x, y - 1)]);
    }
    let mut deepest = vec![(0, Vec2::ZERO); parts];
    for (x, y) in inner().rev() {
        let depth = depths[y * width + x].min(via(&depths, (x, y), [(x + 1, y), (x, y + 1)]));
        depths[y * width + x] = depth;
        if let Some(part) = raster.item_at(x, y).filter(|&part| depth > deepest[part].0) {
            deepest[part] = (depth, Vec2::new(x as f32, y as f32));
        }
    }

    let mut order: Vec<usize> = (0..parts).filter(|&part| deepest[part].0 >= LEAST_DEPTH).collect();
    order.sort_by_key(|&part| std::cmp::Reverse(deepest[part].0));
    let mut places: Vec<(usize, Vec2)> = Vec::new();
    for part in order {
        if places.iter().all(|(_, taken)| taken.distance(deepest[part].1) >= SPACING) {
            places.push((part, deepest[part].1));
        }
    }
    places
}
