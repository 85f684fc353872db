//! What a fight takes from a set.

use glam::DVec2;

use super::*;

fn built_in(name: &str) -> Site {
    let file = TomlFile::read(format!("../../assets/sets/{name}.toml").as_ref()).unwrap();
    let Loaded { authority, refused } = load(&file, Catalogue::built_in()).unwrap();
    assert_eq!(Vec::from_iter(refused.iter().map(Refused::message)), [""; 0]);
    Site::of(name, authority.set()).unwrap()
}

#[test]
fn the_built_in_sets_are_legal_and_each_floor_is_one_block_at_zero() {
    let sizes =
        [("arena", [6.0; 2]), ("yard", [10.0; 2]), ("beetle_box", [1.86; 2]), ("photo_stage", [8.0, 6.0])];
    for (name, size) in sizes {
        let site = built_in(name);
        let tops =
            site.blocks.iter().filter(|it| it.surface == Surface::Floor).map(|it| it.bounds.aabb().max.y);
        assert!(site.ring.half.abs_diff_eq(DVec2::from(size) / 2.0, 1e-9), "{name}: {:?}", site.ring);
        assert_eq!(Vec::from_iter(tops), [0.0], "{name}");
    }
}

#[test]
fn only_a_set_that_says_so_is_resized_for_a_class() {
    let beetle = Catalogue::built_in().class("beetle").unwrap();
    let [arena, yard] = ["arena", "yard"].map(|name| built_in(name).for_class(beetle));
    assert!((2.0 * arena.ring.half.x - beetle.arena()).abs() < 1e-9 && yard.ring.half.x == 5.0);
    assert!((arena.pads[0].at.y + 2.05 * beetle.scale()).abs() < 1e-9);
}

#[test]
fn the_ringside_camera_moves_aside_for_the_crates_in_the_yard() {
    let [arena, yard] = ["arena", "yard"].map(|name| built_in(name).ring.ringside);
    assert!((arena.z - 0.3).abs() < 1e-9 && (yard.z - 0.6).abs() > 1.0, "{arena} {yard}");
}

#[test]
fn a_turned_floor_is_one_block_too() {
    let yard = Yard::of("", "piece = [{ id = 'floor', at = [0, 0, 0], turn = [0, 30, 0], repeat = [4, 3] }]");
    let [block] = &yard.set().blocks()[..] else { panic!("{:?}", yard.set().blocks()) };
    assert_near(block.bounds.half_extents, [4.0, 0.075, 3.0]);
}

#[test]
fn a_robot_is_stood_on_the_floor_and_clear_of_what_is_there() {
    // An L, with a crate in its elbow. The site's origin is at (1, 1) of the set.
    let yard = Yard::floored(
        "{ id = 'floor', at = [2, 0, 0] }, { id = 'floor', at = [0, 0, 2] }, { id = 'crate', at = [0, 0.15, 0] }",
    );
    let site = Site::of("", yard.set()).unwrap();
    let spot = |x, z, taken: &[_]| site.clear_spot(DVec2::new(x, z), 0.3, 0.2, taken).unwrap();
    assert_eq!(spot(1.0, -1.0, &[]), DVec2::new(1.0, -1.0));
    assert!((0.59..0.66).contains(&spot(-1.0, -1.0, &[]).distance(DVec2::NEG_ONE)));
    assert!(spot(1.0, 1.0, &[]).min_element() < -0.2);
    assert!(spot(1.0, -1.0, &[(DVec2::new(1.0, -1.0), 0.4)]).distance(DVec2::new(1.0, -1.0)) > 0.69);
    assert_eq!(site.clear_spot(DVec2::ZERO, 1.9, 0.2, &[]), None);
    assert_eq!(Site::of("", Yard::of("", "piece = [{ id = 'wall', at = [0, 0, 0] }]").set()), Err(NoFloor));
}
