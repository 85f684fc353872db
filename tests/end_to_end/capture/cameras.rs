//! What the cameras show, counted in pixels of the robots' own meshes.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use pitcrew_base::Colour;
use pitcrew_capture::{AssetLoader, Size, Timeline};
use pitcrew_project::{File, Project};
use pitcrew_render::{AlphaMode, Frame, Gpu, Instance, Lens, Look, Material, Renderer};

use crate::dir::TestDir;

fn staged(scene: &str) -> Timeline {
    let (dir, project) = (TestDir::new(), Project::built_in());
    dir.write(
        "reel.toml",
        format!("format = 1\nfps = 10\ndents = false\nshake = 0\n[[scene]]\nshow = 'fight'\n{scene}"),
    );
    let (progress, warnings) = (&Default::default(), &Default::default());
    let loader = AssetLoader { project: &project, library: &TestDir::library(), progress, warnings };
    Timeline::of(&File::on_disk(dir.path("reel.toml")), loader).unwrap()
}

/// Of one robot: the share of it that is in the picture, the share of that which is not hidden, and the share of the
/// picture's shorter side that it spans.
fn measure(timeline: &Timeline, frame: &Frame, robot: usize, renderer: &mut Renderer) -> [f32; 3] {
    let surfaces =
        || timeline.props.figures[robot].pieces.iter().flat_map(|piece| piece.levels.iter().flatten());
    let is_its = |solid: &Instance| surfaces().any(|it| Arc::ptr_eq(&it.mesh, &solid.mesh));
    // A wheel that it has lost may lie anywhere.
    let bulk = |solid: &Instance| solid.mesh.bounds().size().element_product();
    let centre =
        |solid: &Instance| solid.world_from_mesh.transform_point3(solid.mesh.bounds().centre().as_vec3());
    let shell =
        frame.solids.iter().filter(|it| is_its(it)).max_by(|a, b| bulk(a).total_cmp(&bulk(b))).unwrap();
    let is_own = |solid: &Instance| {
        is_its(solid) && centre(solid).distance(centre(shell)) < shell.mesh.bounds().diagonal() as f32
    };
    let own = frame.solids.iter().filter(|solid| is_own(solid));
    let points = own.flat_map(|it| {
        it.mesh.vertices.iter().step_by(7).map(|vertex| it.world_from_mesh.transform_point3(vertex.position))
    });
    let pixels = Vec::from_iter(
        points.map(|point| frame.camera.pixel(point, frame.extent()).unwrap_or(Vec2::NEG_ONE)),
    );
    let inside = Vec::from_iter(
        pixels.iter().copied().filter(|it| it.cmpge(Vec2::ZERO).all() && it.cmplt(frame.extent()).all()),
    );
    let span = inside.iter().copied().fold(Vec2::ZERO, Vec2::max)
        - inside.iter().copied().fold(Vec2::MAX, Vec2::min);

    let mut count = |keeps_the_rest: bool| {
        let painted = |solid: &Instance| {
            let lit = Material {
                glow: 9.0,
                is_matte: true,
                ..Material::plain(Colour([0, 255 * u8::from(is_own(solid)), 0]), 0.0, 1.0)
            };
            Instance { material: lit, casts_shadow: false, ..solid.clone() }
        };
        let solids = frame
            .solids
            .iter()
            .filter(|it| it.material.alpha_mode == AlphaMode::Opaque && (keeps_the_rest || is_own(it)));
        let plain = Frame {
            solids: solids.map(painted).collect(),
            ..Frame::new(frame.size, frame.camera, frame.lighting, frame.backdrop)
        };
        let picture = renderer.render(&plain, Look::Rough).unwrap().read_back().unwrap();
        picture.pixels().filter(|it| it[1] > 240 && it[2] < 240).count() as f32
    };
    [
        inside.len() as f32 / pixels.len() as f32,
        count(true) / count(false).max(1.0),
        span.max_element() / frame.extent().min_element(),
    ]
}

#[test]
fn both_robots_are_in_frame_unhidden_and_large_in_any_set_and_shape_and_so_is_the_loser_at_the_end() {
    let mut renderer = Renderer::new(Gpu::headless().unwrap());
    let cuts = "cut = [{ camera = 'wide', from = 'first_hit - 1', seconds = 3 }, { camera = 'ringside', from = 'hardest_hit - 1', seconds = 3 }, \
        { camera = 'ringside', from = 'knock_out - 1', seconds = 3 }]";
    let pairs = ["'millrace', 'heron'", "'gavel', 'windlass'", "'springtail', 'woodpecker'"];
    let mut all = Vec::new();
    for (seed, set) in (0..6).zip(["arena", "yard"].into_iter().cycle()) {
        let mut timeline =
            staged(&format!("bots = [{}]\nset = '{set}'\nseed = {seed}\n{cuts}", pairs[seed % 3]));
        for size in [[128, 72], [72, 128], [96, 96]] {
            for number in [5, 20, 35, 50, 70, 85] {
                let frame = timeline.picture(number, Size(size), Look::Rough, None);
                all.extend(
                    [0, 1].map(|robot| {
                        (measure(&timeline, &frame, robot, &mut renderer), (seed, size, number))
                    }),
                );
            }
        }
    }
    let mean = |figure: usize| all.iter().map(|it| it.0[figure]).sum::<f32>() / all.len() as f32;
    let poor = Vec::from_iter(all.iter().filter(|([framed, seen, _], _)| framed * seen < 0.5));
    assert!(mean(0) > 0.98 && mean(1) > 0.93 && mean(2) > 0.25, "{:?}", [0, 1, 2].map(mean));
    // One robot may be lying on the other.
    assert!(poor.len() * 50 <= all.len() && poor.iter().all(|(_, (.., number))| *number < 70), "{poor:?}");
}

#[test]
fn a_placed_camera_stays_a_keyed_one_passes_its_keys_and_an_orbit_goes_round() {
    let mut timeline = staged(
        "bots = ['heron', 'doorstop']\ncut = [\
        { camera = 'placed', place = { at = [2, 1, 0], look_at = [0, 0, 1], field_of_view = 40 }, seconds = 2 },\
        { camera = 'keyed', keys = [{ at = [2, 1, 2] }, { at = [0, 2, 2] }, { at = [-2, 1, 2] }], seconds = 4 },\
        { camera = 'orbit', from = 'end + 3', seconds = 4 }]",
    );
    let [placed, still, first, second, from, to] =
        [0, 19, 20, 40, 60, 99].map(|it| timeline.picture(it, Size::default(), Look::Rough, None).camera);
    assert!(placed.eye.distance(still.eye) < 1e-4 && still.focus.distance(Vec3::Z) < 1e-4);
    assert!(matches!(placed.lens, Lens::Perspective(field) if (field.to_degrees() - 40.0).abs() < 0.01));
    assert!(
        first.eye.distance(Vec3::new(2.0, 1.0, 2.0)) < 0.01
            && second.eye.distance(Vec3::new(0.0, 2.0, 2.0)) < 0.01
    );
    assert!(from.axes()[0].angle_between(to.axes()[0]) > 0.7);
}
