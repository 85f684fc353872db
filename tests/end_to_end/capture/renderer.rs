//! The renderer alone, with a block over a floor.

use std::sync::Arc;

use glam::{Affine3A, DVec3, Vec3};
use image::RgbaImage;
use pitcrew_base::Colour;
use pitcrew_geometry::Aabb;
use pitcrew_render::{
    AlphaMode, Camera, Flash, Frame, Gpu, Instance, Lens, Lighting, Look, Material, RenderMesh, Renderer,
};

const BLOCK: Aabb = Aabb { min: DVec3::new(-0.51, 0.9, -0.5), max: DVec3::new(0.51, 1.0, 0.5) };

fn drawn(block: Material, look: Look) -> RgbaImage {
    drawn_as(RenderMesh::faceted(&pitcrew_geometry::Mesh::cuboid(BLOCK)), block, look)
}

/// From above, 4 m across, at 25 pixels to the metre. The block's shadow falls a metre to its left.
fn drawn_as(mesh: RenderMesh, block: Material, look: Look) -> RgbaImage {
    picture(&scene(mesh, block), look)
}

fn picture(frame: &Frame, look: Look) -> RgbaImage {
    Renderer::new(Gpu::headless().unwrap()).render(frame, look).unwrap().read_back().unwrap()
}

fn scene(mesh: RenderMesh, block: Material) -> Frame {
    let camera =
        Camera { eye: Vec3::Y * 5.0, focus: Vec3::ZERO, up: Vec3::NEG_Z, lens: Lens::Orthographic(4.0) };
    let lighting = Lighting {
        key: Vec3::new(1.0, 1.0, 0.0),
        stage: BLOCK.grown(1.0),
        pool: 50.0,
        subject: 1.0,
        exposure: 1.0,
        flash: Flash::default(),
    };
    let solid = |bounds: Aabb, material| Instance {
        mesh: Arc::new(RenderMesh::faceted(&pitcrew_geometry::Mesh::cuboid(bounds))),
        material,
        world_from_mesh: Affine3A::IDENTITY,
        casts_shadow: bounds.max.y > 0.0,
    };
    let floor = Aabb { min: DVec3::new(-3.0, -1.0, -3.0), max: DVec3::new(3.0, 0.0, 3.0) };
    let mut frame = Frame::new([100, 100], camera, lighting, Some(Colour([0; 3])));
    frame.solids = vec![
        Instance { mesh: mesh.into(), ..solid(BLOCK, block) },
        solid(floor, Material::plain(Colour([40, 130, 40]), 0.0, 1.0)),
    ];
    frame
}

fn red() -> Material {
    Material::plain(Colour([200, 20, 20]), 0.0, 1.0)
}

#[test]
fn each_look_casts_a_shadow_and_the_better_ones_smooth_edges_and_soften_it() {
    for (look, is_smoothed, soft_pixels) in
        [(Look::Rough, false, 0), (Look::Smooth, true, 0), (Look::Layered(16), true, 4)]
    {
        let picture = drawn(red(), look);
        let [shaded, lit] = [25, 90].map(|x| picture[(x, 50)][1]);
        assert!(lit > shaded + 25, "{look:?}: {lit} {shaded}");
        let [inside, edge, outside] = [60, 62, 64].map(|x| picture[(x, 50)][0]);
        assert_eq!(
            edge < inside - 10 && edge > outside + 10,
            is_smoothed,
            "{look:?}: {inside} {edge} {outside}"
        );
        let half_shaded = (0..25).filter(|&x| (shaded + 8..lit - 8).contains(&picture[(x, 50)][1]));
        assert!(half_shaded.count() >= soft_pixels, "{look:?}");
    }
}

#[test]
fn glass_shows_what_is_behind_it() {
    let mut glass = Material { alpha_mode: AlphaMode::Glass, ..red() };
    glass.colour.w = 0.3;
    let [solid, clear] = [red(), glass].map(|material| drawn(material, Look::Smooth)[(55, 50)]);
    assert!(clear[1] > solid[1] + 40 && clear[0] < solid[0] - 40, "{solid:?} {clear:?}");
}

#[test]
fn a_mesh_may_be_larger_than_the_usual_limit_on_a_buffer() {
    let mut mesh = RenderMesh::faceted(&pitcrew_geometry::Mesh::cuboid(BLOCK));
    mesh.vertices.resize((257 << 20) / size_of_val(&mesh.vertices[0]), mesh.vertices[0]);
    assert_eq!(drawn_as(mesh, red(), Look::Rough), drawn(red(), Look::Rough));
}

fn block(material: Material) -> Frame {
    scene(RenderMesh::faceted(&pitcrew_geometry::Mesh::cuboid(BLOCK)), material)
}

#[test]
fn a_shadows_edge_is_a_gradient_with_no_steps() {
    let picture = picture(&Frame { size: [800, 800], ..block(red()) }, Look::Layered(12));
    let levels = Vec::from_iter(
        (30..170).map(|x| (390..410).map(|y| f32::from(picture[(x, y)][1])).sum::<f32>() / 20.0),
    );
    let (fall, steps) = (levels[0] - levels[139], levels.array_windows().map(|[a, b]| (a - b).abs()));
    // One pass's outline would be a step of a twelfth.
    assert!(
        fall > 25.0 && steps.clone().fold(0.0, f32::max) < fall / 20.0,
        "{fall} {:?}",
        Vec::from_iter(steps)
    );
}

#[test]
fn a_bright_orange_keeps_its_hue_and_a_lamp_blooms_where_lit_paint_does_not() {
    let orange = Material::plain(Colour([255, 110, 0]), 0.0, 1.0);
    let [dim, lit, bright, lamp] =
        [(0.5, 0.0), (1.0, 0.0), (1.6, 0.0), (1.0, 4.0)].map(|(exposure, glow)| {
            let mut frame = block(Material { glow, ..orange.clone() });
            frame.lighting.exposure = exposure;
            picture(&frame, Look::Filtered)
        });
    let [[dim_hue, _], [hue, saturation]] = [&dim, &bright].map(|picture| {
        let [red, green, blue, _] = picture[(50, 50)].0.map(f32::from);
        [(green - blue) / (red - blue), 1.0 - blue / red]
    });
    assert!(
        (hue - dim_hue).abs() < 0.02 && saturation > 0.7 && bright[(50, 50)][0] > 220,
        "{:?}",
        bright[(50, 50)]
    );
    let halo = |picture: &RgbaImage| i32::from(picture[(66, 50)][0]) - i32::from(picture[(95, 50)][0]);
    assert!(halo(&lit).abs() < 3 && halo(&lamp) > 20, "{} {}", halo(&lit), halo(&lamp));
}

#[test]
fn the_floor_mirrors_what_is_on_it_and_only_what_is_far_goes_out_of_focus() {
    let mut frame = Frame {
        camera: Camera::level(Vec3::new(0.0, 0.8, 3.0), Vec3::new(0.0, 0.3, 0.5), 0.9),
        size: [480; 2],
        ..block(red())
    };
    (frame.lighting.stage.min.y, frame.lighting.subject) = (0.0, 3.0);
    // It stands on the floor, and is 0.3 high.
    frame.solids[0].mesh = RenderMesh::faceted(&pitcrew_geometry::Mesh::cuboid(Aabb {
        min: BLOCK.min.with_y(0.0),
        max: BLOCK.max.with_y(0.3),
    }))
    .into();
    let at = |point: Vec3| frame.camera.pixel(point, frame.extent()).unwrap().as_uvec2().into();
    let (image, far_edge, near_edge): ((u32, u32), (u32, u32), (u32, u32)) =
        (at(Vec3::new(0.0, -0.1, 0.5)), at(Vec3::new(2.5, 0.0, -3.0)), at(Vec3::new(0.5, 0.3, 0.5)));
    let plain = picture(&frame, Look::Filtered);
    let rich = picture(
        &Frame { reflected: frame.solids[..1].to_vec(), defocus: 1.0, ..frame.clone() },
        Look::Filtered,
    );
    assert!(
        rich[image][1] + 10 < plain[image][1] && rich[image][0] > plain[image][0],
        "{:?} {:?}",
        rich[image],
        plain[image]
    );
    assert!(rich[(far_edge.0, far_edge.1 + 2)][1] + 5 < plain[(far_edge.0, far_edge.1 + 2)][1]);
    assert_eq!(rich[(near_edge.0 - 2, near_edge.1)], plain[(near_edge.0 - 2, near_edge.1)]);
}
