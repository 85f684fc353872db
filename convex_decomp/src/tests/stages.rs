use super::*;
use crate::fit::Fitter;
use crate::fragment::Fragment;
use crate::group::Group;
use crate::piece::Clipped;

/// Two bars that cross, and fill five unit cubes.
fn cross() -> Solid {
    Solid::new([cuboid([-1.5, -0.5, 0.0], [1.5, 0.5, 1.0]), cuboid([-0.5, -1.5, 0.0], [0.5, 1.5, 1.0])])
        .unwrap()
}

fn cut_up(fitter: &Fitter, piece: Clipped) -> Vec<Group> {
    cut::until_all_fit(fitter, Vec::from_iter(Fragment::of(fitter, piece)), usize::MAX, 0).unwrap().unwrap()
}

/// The solid cut across X at some places, in order, and then wherever else it must be.
fn sliced(fitter: &Fitter, places: &[f64]) -> Vec<Group> {
    let (mut rest, mut groups) = (Clipped::whole(&fitter.target), Vec::new());
    for &x in places {
        let [below, above] = rest.split(Plane::supporting(&[DVec3::X * x], DVec3::X), 1e-9);
        groups.extend(cut_up(fitter, below));
        rest = above;
    }
    groups.extend(cut_up(fitter, rest));
    groups
}

fn volume(groups: &[Group]) -> f64 {
    groups.iter().map(|group| group.tight.volume()).sum()
}

fn covers(fitter: &Fitter, groups: Vec<Group>) -> bool {
    let shapes = Vec::from_iter(groups.iter().map(|group| group.shape(fitter).clone()));
    is_covered(fitter.target.solid, glam::DAffine3::IDENTITY, &shapes)
}

#[test]
fn a_cut_follows_the_inner_corner_of_an_angle() {
    let angle = Solid::new([cuboid([0.0; 3], [3.0, 1.0, 1.0]), cuboid([0.0; 3], [1.0, 3.0, 1.0])]).unwrap();
    let (constraints, progress) = (Constraints::new(angle.bounds(), 0.01), Progress::default());
    let fitter = Fitter::new(target(&angle), &constraints, &progress);
    let groups = sliced(&fitter, &[]);
    assert_eq!(groups.len(), 2);
    assert!((volume(&groups) - 5.0).abs() < 0.02, "{}", volume(&groups));
}

#[test]
fn cutting_opens_a_bore_and_loses_none_of_the_solid() {
    let solid = Solid::new([tube()]).unwrap();
    let (constraints, progress) = (Constraints::new(solid.bounds(), 0.05), Progress::default());
    let fitter = Fitter::new(target(&solid), &constraints, &progress);
    let groups = sliced(&fitter, &[]);
    let mut round_the_bore = (0..360).map(|degrees| {
        glam::DQuat::from_rotation_y(f64::from(degrees).to_radians()) * DVec3::new(0.54, 0.25, 0.0)
    });
    assert!(round_the_bore.all(|point| groups.iter().all(|group| !group.fitted.contains(point, 0.0))));
    assert!(covers(&fitter, groups));
}

#[test]
fn merging_undoes_needless_cuts_and_no_others() {
    let solid = cross();
    let (constraints, progress) = (Constraints::new(solid.bounds(), 0.01), Progress::default());
    let fitter = Fitter::new(target(&solid), &constraints, &progress);
    let groups = sliced(&fitter, &[-1.0, -0.5, 0.0, 0.5, 1.0]);
    assert_eq!(groups.len(), 6);
    let merged = merge::fewest(&fitter, groups).unwrap();
    assert!(merged.len() <= 3 && covers(&fitter, merged));
}

#[test]
fn dissolving_lets_hulls_overlap_where_that_saves_one() {
    let solid = cross();
    let (constraints, progress) = (Constraints::new(solid.bounds(), 0.01), Progress::default());
    let fitter = Fitter::new(target(&solid), &constraints, &progress);
    let groups = sliced(&fitter, &[-0.5, 0.5]);
    assert_eq!(groups.len(), 3);
    let bars = dissolve::all_it_can(&fitter, groups, &mut Vec::new()).unwrap();
    assert_eq!(bars.len(), 2);
    assert!((volume(&bars) - 6.0).abs() < 0.05, "{}", volume(&bars));
    assert!(covers(&fitter, bars));
}

#[test]
fn every_stage_stops_once_it_is_cancelled() {
    let (solid, progress) = (cross(), Progress::default());
    let constraints = &Constraints::new(solid.bounds(), 0.01);
    let fitter = Fitter::new(target(&solid), constraints, &progress);
    let [a, b] = [(); 2].map(|()| sliced(&fitter, &[-0.5, 0.5]));
    progress.cancel();
    assert!(cut::until_all_fit(&fitter, a[0].pieces.clone(), usize::MAX, 0).is_err());
    assert!(merge::fewest(&fitter, a).is_err() && dissolve::all_it_can(&fitter, b, &mut Vec::new()).is_err());
}

#[test]
fn shells_that_overlap_or_face_inward_never_cancel() {
    let mut void = cuboid([0.2; 3], [0.4; 3]);
    void.flip_all();
    let hollow = Mesh::from_iter([cuboid([0.0; 3], [1.0; 3]), void]);
    let solid = Solid::new([hollow, cuboid([0.8; 3], [2.0; 3])]).unwrap();
    let is_inside = [-0.1, 0.1, 0.3, 0.9, 1.5, 2.1].map(|along| solid.contains(DVec3::splat(along)));
    assert_eq!(is_inside, [false, true, true, true, true, false]);
}
