use super::*;

/// Across a floor of 10 by 10 cells that are 1 wide, past a wall that runs from one side to `wall_end`.
fn way_past(wall_end: f64) -> Vec<DVec2> {
    let grid = Grid::new(DVec2::splat(5.0), 1.0);
    let [start, goal] = [-3.5, 4.5].map(|x| grid.near(DVec2::new(x, -4.5), 0.0).next().unwrap());
    let is_open = |_, to| grid.centre(to).x != 0.5 || grid.centre(to).y > wall_end;
    grid.search(start, (Some(goal), grid.centre(goal)), is_open)
        .into_iter()
        .map(|cell| grid.centre(cell))
        .collect()
}

#[test]
fn the_way_round_a_wall_is_the_shortest() {
    let length = |way: Vec<DVec2>| way.windows(2).map(|step| step[0].distance(step[1])).sum::<f64>();
    assert_eq!(length(way_past(-5.0)), 8.0);
    // Four cells along and seven across, to the wall's end and back.
    assert!((length(way_past(2.0)) - 2.0 * (4.0 * std::f64::consts::SQRT_2 + 3.0)).abs() < 1e-9);
}

#[test]
fn with_no_way_through_it_goes_as_near_as_it_can() {
    assert_eq!(way_past(5.0).last(), Some(&DVec2::new(-0.5, -4.5)));
}
