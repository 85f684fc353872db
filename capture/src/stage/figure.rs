//! A robot's baked model, cut into pieces that follow the links of its design.

use std::sync::Arc;

use glam::{Affine3A, DVec3, Vec3};
use pitcrew_arena::design::{FRAME, Mount, convex_hull};
use pitcrew_arena::{Design, Squad};
use pitcrew_base::FileError;
use pitcrew_geometry::Aabb;
use pitcrew_kit::{Layout, Match};
use pitcrew_project::{LoadedBot, Origin, Project};
use pitcrew_render::Blob;

use super::blur::Blur;
use super::model::{Files, Group, Surface, bounds};
use super::ramp;
use crate::sound::Voice;

pub struct Figure {
    pub bot: LoadedBot,
    pub voice: Voice,
    /// Those that were baked with it.
    pub sounds: Files,
    pub pieces: Vec<FigurePiece>,
    pub bounds: Aabb,
    /// For each link that is a spinner.
    pub(super) blurs: Vec<Option<Blur>>,
}

/// In the design's frame.
pub struct FigurePiece {
    pub link: usize,
    /// `None` for a body of a CAD robot, which holds many.
    pub part: Option<usize>,
    pub place: Place,
    /// From the finest to the lightest.
    pub levels: [Vec<Surface>; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// It dents, and can be made see-through.
    Shell,
    /// The shell hides it.
    Inside,
    Outside,
}

impl FigurePiece {
    /// Of its triangles, since a wedge keeps every vertex of the frame that it was cut from.
    pub fn centre(&self) -> Vec3 {
        let corners = self.levels[0].iter().flat_map(|surface| surface.mesh.iter_triangles()).flatten();
        Aabb::of(corners.map(|corner| corner.position.as_dvec3())).centre().as_vec3()
    }
}

impl Figure {
    pub fn new(bot: LoadedBot, mut files: Files, project: &Project) -> Result<Self, FileError> {
        let design = &bot.design;
        let [full, middle, far] =
            ["", ".lod1", ".lod2"].map(|level| files.model(&format!("bots/{}{level}.glb", design.name)));
        let groups =
            full?.into_iter().zip(middle?).zip(far?).map(|((full, middle), far)| [full, middle, far]);
        let pieces = match &bot.origin {
            Origin::Kit(layout) => kit_pieces(groups, layout, design),
            Origin::Cad(_) => groups.flat_map(|groups| cad_pieces(groups, design)).collect(),
        };
        let blur = |link: usize| {
            let Mount::Spinner(spinner) = &design.links[link].mount else { return None };
            let own = pieces.iter().filter(|piece| piece.link == link).flat_map(|piece| &piece.levels[0]);
            Some(Blur::of(&own.collect::<Vec<_>>(), spinner.axis))
        };
        let blurs = (0..design.links.len()).map(blur).collect();
        files.0.retain(|path, _| path.starts_with("audio/"));
        Ok(Self {
            sounds: files,
            voice: Voice::of(&bot, project),
            bounds: design.bounds(),
            bot,
            pieces,
            blurs,
        })
    }

    pub fn design(&self) -> &Arc<Design> {
        &self.bot.design
    }

    /// Its diagonal.
    pub fn size(&self) -> f32 {
        self.bounds.diagonal() as f32
    }

    pub(crate) fn shell_bounds(&self) -> Aabb {
        let shell = self.pieces.iter().find(|piece| piece.place == Place::Shell);
        shell.map_or(self.bounds, |shell| bounds(&shell.levels[2]))
    }

    /// It fades as the robot leaves the floor.
    pub(crate) fn blob(&self, world_from_design: Affine3A) -> Blob {
        let bounds = self.shell_bounds();
        let (centre, size) =
            (world_from_design.transform_point3(bounds.centre().as_vec3()), bounds.size().as_vec3());
        let half_axes = [Vec3::X * size.x, Vec3::Z * size.z].map(|axis| {
            let axis = world_from_design.transform_vector3(axis).with_y(0.0);
            0.62 * axis + axis.normalize_or_zero() * 0.08 * self.size()
        });
        let darkness = 0.62 * (1.0 - ramp(centre.y - size.y / 2.0, 0.05 * self.size(), 0.8 * self.size()));
        Blob { centre: centre.with_y(0.0), half_axes, darkness }
    }
}

/// Teams under their titles, and a figure for each of their robots.
pub fn squads_of(figures: Vec<Arc<Figure>>, recipe: Option<&Match>) -> (Vec<Squad>, Vec<Arc<Figure>>) {
    pitcrew_project::squads(figures, recipe, |figure| (figure.bot.title(), figure.design().clone()))
}

/// The model has the shell, its bolts, and then each part that has a place.
fn kit_pieces(
    groups: impl Iterator<Item = [Group; 3]>,
    layout: &Layout,
    design: &Design,
) -> Vec<FigurePiece> {
    let chassis = layout.parts.len();
    let parts =
        [chassis; 2].into_iter().chain((0..chassis).filter(|&part| layout.parts[part].pose.is_some()));
    let piece = |(groups, part): ([Group; 3], usize)| {
        let link = design.parts[part].link;
        let collides = design.links[link].solids.iter().any(|solid| solid.parts.contains(&part));
        let place = match collides {
            _ if part == chassis => Place::Shell,
            true => Place::Outside,
            false => Place::Inside,
        };
        FigurePiece { link, part: Some(part), place, levels: groups.map(|group| group.surfaces) }
    };
    groups.zip(parts).map(piece).collect()
}

/// The model has a group for each body. A wedge can come off, so it is cut out of the frame's.
fn cad_pieces(groups: [Group; 3], design: &Design) -> Vec<FigurePiece> {
    let link = design.links.iter().position(|link| link.name == groups[0].name).unwrap_or(FRAME);
    let mut levels = groups.map(|group| group.surfaces);
    // CAD may have sheets, which are single faces.
    levels.iter_mut().flatten().for_each(|surface| surface.material.is_two_sided = true);
    let is_wedge = |other: &usize| link == FRAME && matches!(design.links[*other].mount, Mount::Weld);
    let wedge = |wedge: usize| {
        let is_in = within(design.vertices_of(wedge).collect(), design);
        let levels =
            levels.each_mut().map(|surfaces| surfaces.iter_mut().map(|it| it.cut_out(&is_in)).collect());
        FigurePiece { link: wedge, part: None, place: Place::Outside, levels }
    };
    let wedges: Vec<FigurePiece> = (0..design.links.len()).filter(is_wedge).map(wedge).collect();
    let place = if link == FRAME { Place::Shell } else { Place::Outside };
    [FigurePiece { link, part: None, place, levels }].into_iter().chain(wedges).collect()
}

/// A test for the hull of some vertices, with room for how a display model is rounded.
pub fn within(vertices: Vec<DVec3>, design: &Design) -> impl Fn(Vec3) -> bool + use<> {
    let margin = 0.001 * design.bounds().diagonal();
    let (bounds, hull) = (Aabb::of(vertices.iter().copied()).grown(margin), convex_hull(vertices));
    move |point| bounds.contains(point.as_dvec3()) && hull.gap(point.as_dvec3()) < margin
}
