//! Turns blobs, lines, sprites and panels into quads in clip space, which one small shader draws.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};
use image::{Rgba, RgbaImage};

use crate::{Blob, Frame, Panel, Segment, Sprite, Texture};

const WHOLE: [Vec2; 2] = [Vec2::ZERO, Vec2::ONE];
/// A line is drawn this share of its distance nearer, so that the surface that it lies on does not hide it.
const LINE_LIFT: f32 = 0.004;

/// A rounded square that fades out.
static BLOB: LazyLock<Arc<Texture>> = LazyLock::new(|| {
    Arc::new(Texture(RgbaImage::from_fn(64, 64, |x, y| {
        let point = (Vec2::new(x as f32, y as f32) - 31.5).abs() / 31.5;
        let inside = (1.0 - (point - 0.45).max(Vec2::ZERO).length() / 0.55).max(0.0);
        Rgba([0, 0, 0, (255.0 * inside * inside * (3.0 - 2.0 * inside)) as u8])
    })))
});

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FlatVertex {
    clip: [f32; 4],
    /// Premultiplied.
    colour: [f32; 4],
    uv: [f32; 2],
}

/// Corners in a row that are of one kind, and share a texture.
pub(crate) type Run = (Quad, Option<Arc<Texture>>, Range<u32>);

/// They differ in what they do to a finished picture's alpha.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Quad {
    InTheWorld,
    Glow,
    Panel,
}

pub(crate) struct Quads<'a> {
    frame: &'a Frame,
    clip_from_world: Mat4,
    pub corners: Vec<FlatVertex>,
    runs: Vec<Run>,
}

fn premultiplied(colour: Vec4) -> Vec4 {
    (colour.xyz() * colour.w).extend(colour.w)
}

fn around(centre: Vec3, [right, up]: [Vec3; 2]) -> [Vec3; 4] {
    [centre - right + up, centre + right + up, centre + right - up, centre - right - up]
}

impl<'a> Quads<'a> {
    pub fn new(frame: &'a Frame, clip_from_world: Mat4) -> Self {
        Self { frame, clip_from_world, corners: Vec::new(), runs: Vec::new() }
    }

    /// What goes under see-through solids, at a share of its darkness.
    pub fn blobs(&mut self, strength: f32) -> Vec<Run> {
        for &Blob { centre, half_axes, darkness } in &self.frame.blobs {
            let clip = around(centre, half_axes).map(|corner| self.lifted(corner, LINE_LIFT));
            self.add(Quad::InTheWorld, clip, [Vec4::W * darkness * strength; 4], Some(&BLOB), WHOLE);
        }
        std::mem::take(&mut self.runs)
    }

    /// What goes over them.
    pub fn rest(&mut self) -> Vec<Run> {
        let frame = self.frame;
        frame.lines.iter().for_each(|line| self.line(line));
        // Those that glow can go in any order, so they keep theirs, and stay in few runs.
        let distance =
            |sprite: &Sprite| if sprite.glows { 0.0 } else { frame.camera.eye.distance(sprite.centre) };
        let mut sprites: Vec<&Sprite> = frame.sprites.iter().collect();
        sprites.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        sprites.into_iter().for_each(|sprite| self.sprite(sprite));
        frame.panels.iter().for_each(|panel| self.panel(panel));
        std::mem::take(&mut self.runs)
    }

    /// Where a point is seen, with the depth of one that is a share of its distance nearer.
    fn lifted(&self, point: Vec3, share: f32) -> Vec4 {
        let camera = &self.frame.camera;
        self.clip_from_world
            * (point + camera.toward_eye(point) * camera.eye.distance(point) * share).extend(1.0)
    }

    fn line(&mut self, &Segment { ends, width, colour }: &Segment) {
        let [from, to] = ends.map(|end| self.lifted(end, LINE_LIFT));
        if from.w > 0.0 && to.w > 0.0 {
            let size = self.frame.extent();
            let along = ((to.xy() / to.w - from.xy() / from.w) * size).normalize_or_zero();
            let aside = (along.perp() * width / size).extend(0.0).extend(0.0);
            let clip = [from + aside * from.w, to + aside * to.w, to - aside * to.w, from - aside * from.w];
            self.add(Quad::InTheWorld, clip, [premultiplied(colour); 4], None, WHOLE);
        }
    }

    fn sprite(&mut self, sprite: &Sprite) {
        // It is drawn at its own near side, so that a floor does not cut a line across it.
        let radius = sprite.half_axes[0].length().min(sprite.half_axes[1].length());
        let lift = (0.6 * radius / self.frame.camera.eye.distance(sprite.centre)).min(0.5);
        let clip = around(sprite.centre, sprite.half_axes).map(|corner| self.lifted(corner, lift));
        let colour = premultiplied(sprite.colour);
        let (quad, colour) =
            if sprite.glows { (Quad::Glow, colour.with_w(0.0)) } else { (Quad::InTheWorld, colour) };
        self.add(quad, clip, [colour; 4], Some(&sprite.texture), sprite.uv);
    }

    fn panel(&mut self, panel: &Panel) {
        let size = self.frame.extent();
        let clip =
            panel.corners.map(|at| Vec4::new(2.0 * at.x / size.x - 1.0, 1.0 - 2.0 * at.y / size.y, 0.0, 1.0));
        self.add(Quad::Panel, clip, panel.colours.map(premultiplied), panel.texture.as_ref(), WHOLE);
    }

    fn add(
        &mut self,
        quad: Quad,
        clip: [Vec4; 4],
        colours: [Vec4; 4],
        texture: Option<&Arc<Texture>>,
        uv: [Vec2; 2],
    ) {
        let uvs = [uv[0], uv[0].with_x(uv[1].x), uv[1], uv[0].with_y(uv[1].y)];
        let corner =
            |at: usize| FlatVertex { clip: clip[at].into(), colour: colours[at].into(), uv: uvs[at].into() };
        self.corners.extend([0, 1, 2, 0, 2, 3].map(corner));
        let end = self.corners.len() as u32;
        match self.runs.last_mut() {
            Some((kind, last, run))
                if *kind == quad && last.as_ref().map(Arc::as_ptr) == texture.map(Arc::as_ptr) =>
            {
                run.end = end
            }
            _ => self.runs.push((quad, texture.cloned(), end - 6..end)),
        }
    }
}
