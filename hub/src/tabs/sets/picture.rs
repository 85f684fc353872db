//! A set as it is being built. Each kind of piece is baked once, so a ghost moves at once.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_base::Colour;
use pitcrew_capture::Size;
use pitcrew_capture::stage::single;
use pitcrew_geometry::Aabb;
use pitcrew_kit::placement::Mounted;
use pitcrew_kit::set::{Ghost, Piece, PieceId, Placement, Set};
use pitcrew_render::{AlphaMode, Frame, Look, Material, Segment, display, linear};

use super::draft::Draft;
use super::kit::Kit;
use super::tool::{PieceTool, ToolMode};
use crate::view::{self, FITS, Orbit, Picture, REFUSED, SELECTED, Same, Side};

const FOOTPRINT: Colour = Colour([120, 170, 255]);
const SOCKET: Colour = Colour([60, 230, 255]);
/// While a piece is held, the sockets that would take it are shown this far round it, in metres.
const SOCKETS_SHOWN: f64 = 5.0;

#[derive(Clone, PartialEq)]
pub struct SetScene {
    kit: Same<Kit>,
    set: Same<Set>,
    /// With those of the file that were refused.
    ghosts: Vec<Ghost>,
    held: Option<Arc<Piece>>,
    moving: Option<PieceId>,
    target: Option<(PieceId, Colour)>,
    missed: Option<DVec3>,
    /// Pieces that begin above it are left out.
    ceiling: f64,
    has_overlay: bool,
    orbit: Orbit,
    backdrop: Colour,
}

impl SetScene {
    pub fn of(
        kit: &Same<Kit>,
        draft: &Draft,
        tool: &PieceTool,
        has_overlay: bool,
        (orbit, backdrop): (Orbit, Colour),
    ) -> Self {
        let (builder, preview) = (&tool.builder, Some(tool.builder.preview()).filter(|_| tool.is_aiming()));
        let refused = draft.refused().iter().map(|it| Ghost { placement: it.placement.clone(), fits: false });
        let tint = if tool.mode == ToolMode::Remove { REFUSED } else { SELECTED };
        Self {
            kit: kit.clone(),
            set: draft.set().clone(),
            ghosts: preview.iter().flat_map(|it| it.ghosts.iter().cloned()).chain(refused).collect(),
            held: builder.piece().filter(|_| preview.is_some_and(|it| it.mode.is_some())).cloned(),
            moving: builder.moving(),
            target: tool.target.filter(|_| tool.mode != ToolMode::Build).map(|target| (target, tint)),
            missed: preview.and_then(|it| it.missed),
            ceiling: builder.ceiling,
            has_overlay,
            orbit,
            backdrop,
        }
    }

    /// A tint covers a share of its colour.
    fn add_piece(&self, frame: &mut Frame, placement: &Placement, tint: Option<(Colour, f32)>) {
        let pose =
            single(DAffine3::from_rotation_translation(placement.pose().rotation, placement.pose().position));
        for group in self.kit.models.get(&placement.piece().id).into_iter().flatten() {
            for surface in &group.surfaces {
                let (mut solid, own) = (surface.at(pose, true), &surface.material);
                if let Some(look) = placement.look.as_ref().filter(|_| group.name == "body") {
                    let plain = Material::plain(look.colour, look.metallic as f32, look.roughness as f32);
                    solid.material = Material {
                        colour: plain.colour.with_w(own.colour.w),
                        alpha_mode: own.alpha_mode,
                        glow: own.glow,
                        ..plain
                    };
                }
                if let Some((tint, share)) = tint {
                    let material = &mut solid.material;
                    let opacity = if own.alpha_mode == AlphaMode::Glass { 0.25 } else { own.colour.w };
                    material.colour = material.colour.lerp(linear(tint).extend(1.0), share).with_w(opacity);
                    (material.metallic, material.glow, material.map) = (0.0, 0.15, None);
                }
                frame.solids.push(solid);
            }
        }
    }

    fn add_sockets(&self, frame: &mut Frame, id: PieceId, is_wanted: impl Fn(&Mounted) -> bool) {
        for socket in self.set.open_sockets(id, self.moving).filter(is_wanted) {
            let is_missed = self.missed == Some(socket.position());
            let size = f64::from(self.orbit.span) * if is_missed { 0.016 } else { 0.008 };
            let centre = socket.position() + (socket.direction() + DVec3::Y * 0.1) * size;
            for axis in DVec3::AXES {
                add_line(
                    frame,
                    [centre - axis * size, centre + axis * size],
                    if is_missed { SELECTED } else { SOCKET },
                    2.0,
                );
            }
        }
    }
}

impl Picture for SetScene {
    fn frame(&self, size: Size, _: Look) -> Frame {
        let (focus, span) = (self.orbit.focus.as_dvec3().with_y(0.0), f64::from(self.orbit.span));
        let seen = Aabb::of([focus]).grown(0.7 * span);
        let stage = Aabb { min: seen.min.with_y(0.0), max: seen.max.with_y(0.2 * span) };
        let mut frame =
            view::studio(size, self.orbit.camera(Side::Free, size.aspect()), stage, Some(self.backdrop));
        let shown =
            |&(id, it): &(PieceId, &Placement)| Some(id) != self.moving && it.aabb().min.y < self.ceiling;
        for (id, placement) in self.set.pieces().filter(shown) {
            self.add_piece(&mut frame, placement, self.target.filter(|it| it.0 == id).map(|it| (it.1, 0.7)));
            if self.has_overlay {
                add_box(&mut frame, placement, FOOTPRINT, false);
                self.add_sockets(&mut frame, id, |_| true);
            }
        }
        for Ghost { placement, fits } in &self.ghosts {
            // One that fits shows its look through the tint.
            let share = if *fits && placement.look.is_some() { 0.2 } else { 0.85 };
            self.add_piece(&mut frame, placement, Some((if *fits { FITS } else { REFUSED }, share)));
            add_box(&mut frame, placement, if *fits { FITS } else { REFUSED }, true);
            let overlapped = (!fits && placement.at().length() < 1e3).then(|| self.set.overlaps(placement));
            for (id, _) in overlapped.into_iter().flatten().filter(|it| Some(it.0) != self.moving) {
                self.set.get(id).into_iter().for_each(|other| add_box(&mut frame, other, REFUSED, true));
            }
        }
        if let Some((held, ghost)) = self.held.as_ref().zip(self.ghosts.first()).filter(|_| !self.has_overlay)
        {
            for (id, _) in self.set.near(ghost.placement.aabb().grown(SOCKETS_SHOWN)).filter(shown) {
                self.add_sockets(&mut frame, id, |it| held.sockets.iter().any(|plug| it.socket.mates(plug)));
            }
        }
        // The grid is drawn coarser from afar.
        let cell = Some(self.set.settings().rules.grid).filter(|&cell| cell > 0.0).unwrap_or(1.0);
        let step = cell * (span / cell / 40.0).log2().ceil().max(0.0).exp2();
        view::floor_grid(&mut frame, (focus / step).round() * step, step, 0.9 * span);
        frame
    }
}

fn add_line(frame: &mut Frame, ends: [DVec3; 2], colour: Colour, weight: f32) {
    let width = (frame.extent().min_element() / 600.0 * weight).max(1.0);
    frame.lines.push(Segment { ends: ends.map(|end| end.as_vec3()), width, colour: display(colour, 1.0) });
}

/// The edges of a piece's base, or of its whole box.
fn add_box(frame: &mut Frame, placement: &Placement, colour: Colour, is_whole: bool) {
    let half = placement.piece().size / 2.0 + 0.004;
    let corners = Aabb { min: (-half).with_y(0.008 - half.y), max: half }
        .corners()
        .map(|it| placement.pose().transform_point(it));
    for (from, to) in (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit))) {
        if from != to && (is_whole || to & 2 == 0) {
            add_line(frame, [corners[from], corners[to]], colour, 1.2);
        }
    }
}
