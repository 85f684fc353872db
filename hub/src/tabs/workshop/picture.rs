//! The bot on the bench. Its parts are baked once and its shell apart from them, so a ghost moves at once.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec2, DVec3, Vec3};
use pitcrew_bakers::Asset;
use pitcrew_base::Colour;
use pitcrew_capture::Size;
use pitcrew_capture::stage::model::{Files, Surface};
use pitcrew_capture::stage::single;
use pitcrew_geometry::{Axis, Isometry};
use pitcrew_kit::placement::GRID;
use pitcrew_kit::{Chassis, Report};
use pitcrew_project::{BotEntry, Project};
use pitcrew_render::{AlphaMode, Blob, Frame, Look, Segment, display, linear};

use super::tool::{Holding, Proposed};
use crate::view::{self, FITS, Orbit, Picture, REFUSED, SELECTED, Same, Side};
use crate::work::{Failure, TaskStatus, Workspace};

const EDGE: Colour = Colour([86, 138, 228]);

/// Each part of the catalogue, by its id.
pub struct Models(BTreeMap<String, Vec<Surface>>);

pub struct Shell(Vec<Surface>);

#[derive(Clone, PartialEq)]
pub struct BenchView {
    models: Same<Models>,
    shell: Same<Shell>,
    chassis: Chassis,
    /// The height of its floor plate's top, if the shell is see-through.
    open_floor: Option<f64>,
    /// Each one's id, its pose and its tint.
    parts: Vec<(String, Isometry, Option<Colour>)>,
    /// Round a sticker, with a radius.
    ring: Option<(Axis, f64)>,
    world_from_bot: DAffine3,
    orbit: Orbit,
    backdrop: Colour,
}

fn surfaces(files: &Files, path: &str) -> Result<Vec<Surface>, Failure> {
    Ok(files.model(path)?.into_iter().flat_map(|group| group.surfaces).collect())
}

impl Models {
    pub fn of(workspace: &Workspace, status: &TaskStatus) -> Result<Self, Failure> {
        let parts = &workspace.project.catalogue.parts;
        let assets: Vec<Asset> = parts.iter().cloned().map(Asset::Part).collect();
        let files = Files(workspace.loader(status).fetch(&assets)?);
        let model = |id: &String| Ok((id.clone(), surfaces(&files, &format!("parts/{id}.glb"))?));
        parts.iter().map(|part| model(&part.id)).collect::<Result<_, _>>().map(Self)
    }
}

impl Shell {
    pub fn of(bot: &BotEntry, project: &Project) -> Result<Self, Failure> {
        let files = Files([("shell.glb".to_owned(), pitcrew_bakers::shell_glb(project, bot)?)].into());
        surfaces(&files, "shell.glb").map(Self)
    }
}

impl BenchView {
    /// A part that the report finds fault with is red.
    pub fn of(
        Proposed { layout, focus, is_ghost, placed, refusal, .. }: &Proposed,
        report: &Report,
        models: Same<Models>,
        shell: Same<Shell>,
        is_see_through: bool,
        (world_from_bot, orbit, backdrop): (DAffine3, Orbit, Colour),
    ) -> Self {
        let tint = |index: usize| match *focus {
            Holding::PlacedPart(part)
                if *is_ghost && (index >= *placed || layout.chain(index).any(|it| it == part)) =>
            {
                Some(if refusal.is_some() { REFUSED } else { FITS })
            }
            Holding::PlacedPart(part) if part == index => Some(SELECTED),
            _ => report.errors.iter().any(|error| error.key == format!("part.{index}")).then_some(REFUSED),
        };
        let parts = layout
            .parts
            .iter()
            .enumerate()
            .filter_map(|(index, placed)| Some((placed.part.id.clone(), placed.pose?, tint(index))));
        let sticker = if let &Holding::PlacedSticker(index) = focus {
            layout.stickers.get(index).zip(layout.bot.stickers.get(index))
        } else {
            None
        };
        let ring = sticker.map(|((sticker, point, normal), placement)| {
            (
                Axis { point: point + normal * 0.002, direction: *normal },
                0.56 * sticker.size * placement.scale.unwrap_or(1.0),
            )
        });
        let (chassis, open_floor) =
            (layout.bot.chassis.clone(), is_see_through.then_some(layout.armour.thickness));
        Self {
            models,
            shell,
            chassis,
            open_floor,
            parts: parts.collect(),
            ring,
            world_from_bot,
            orbit,
            backdrop,
        }
    }

    fn add_line(&self, frame: &mut Frame, ends: [DVec3; 2], colour: Colour, weight: f32) {
        let ends = ends.map(|end| self.world_from_bot.transform_point3(end).as_vec3());
        let width = (frame.extent().min_element() / 420.0 * weight).max(1.0);
        frame.lines.push(Segment { ends, width, colour: display(colour, weight.min(1.0)) });
    }

    /// The shell's edges, and the grid on its floor.
    fn add_skeleton(&self, frame: &mut Frame, floor: f64) {
        let (Chassis { footprint, height, .. }, raised) =
            (&self.chassis, |point: DVec2, y| DVec3::new(point.x, y, point.y));
        for [from, to] in footprint.sides() {
            for ends in
                [[(from, 0.0), (to, 0.0)], [(from, *height), (to, *height)], [(from, 0.0), (from, *height)]]
            {
                self.add_line(frame, ends.map(|(point, y)| raised(point, y)), EDGE, 0.9);
            }
        }
        let reach = (footprint.corners().iter().map(|corner| corner.abs().max_element()).fold(0.0, f64::max)
            / GRID)
            .round() as i32;
        for from in (-reach..=reach)
            .flat_map(|x| (-reach..=reach).map(move |z| DVec2::new(x.into(), z.into()) * GRID))
        {
            let sides = DVec2::AXES.map(|along| [from, from + along * GRID]);
            for side in sides.into_iter().filter(|side| side.iter().all(|&end| footprint.contains(end))) {
                self.add_line(frame, side.map(|end| raised(end, floor)), EDGE, 0.4);
            }
        }
    }
}

impl Picture for BenchView {
    fn frame(&self, size: Size, _: Look) -> Frame {
        let skin = self.chassis.skin().bounds();
        let mut frame = view::studio(
            size,
            self.orbit.camera(Side::Free, size.aspect()),
            skin.grown(0.15),
            Some(self.backdrop),
        );
        for (id, pose, tint) in &self.parts {
            let world_from_part = single(self.world_from_bot * pose.matrix());
            frame.solids.extend(self.models.0.get(id).into_iter().flatten().map(|surface| {
                let mut solid = surface.at(world_from_part, true);
                if let Some(tint) = tint {
                    solid.material.colour = solid.material.colour.lerp(linear(*tint).extend(1.0), 0.7);
                    (solid.material.metallic, solid.material.glow) = (0.0, 0.2);
                }
                solid
            }));
        }
        frame.solids.extend(self.shell.0.iter().map(|surface| {
            let mut solid = surface.at(single(self.world_from_bot), self.open_floor.is_none());
            if self.open_floor.is_some() {
                (solid.material.alpha_mode, solid.material.glow) = (AlphaMode::Glass, 0.3);
                solid.material.colour.w =
                    if surface.material.alpha_mode == AlphaMode::Opaque { 0.1 } else { 0.0 };
            }
            solid
        }));
        frame.solids.retain(|solid| solid.material.colour.w > 0.0);
        self.open_floor.into_iter().for_each(|floor| self.add_skeleton(&mut frame, floor));
        if let Some((axis, radius)) = self.ring {
            let points: Vec<DVec3> =
                axis.spokes(48).chain(axis.spokes(1)).map(|spoke| axis.point + spoke * radius).collect();
            points.array_windows().for_each(|&ends| self.add_line(&mut frame, ends, SELECTED, 1.3));
        }
        // An arrow on the floor shows which way is forward.
        let nose = DVec3::Z * (skin.max.z + 0.2);
        let arrow = [-0.05, 0.05].map(|x| [nose, nose + DVec3::new(x, 0.0, -0.05)].map(DVec3::as_vec3));
        frame.lines.extend(arrow.map(|ends| Segment {
            ends,
            width: frame.extent().min_element() / 200.0,
            colour: display(EDGE, 0.8),
        }));
        let half = 0.75 * skin.size().as_vec3();
        frame.blobs.push(Blob {
            centre: skin.centre().as_vec3().with_y(0.0),
            half_axes: [Vec3::X * half.x, Vec3::Z * half.z],
            darkness: 0.3,
        });
        view::floor_grid(&mut frame, DVec3::ZERO, 2.0 * GRID, 1.3 * skin.diagonal());
        frame
    }
}
