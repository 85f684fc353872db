use super::*;

fn within(tolerance: f64) -> Options {
    Options { tolerance: Some(tolerance), ..Options::default() }
}

fn fit(mesh: &Mesh, options: &Options, progress: &Progress) -> Result<Decomposition, Error> {
    decompose(&Vec::from_iter(mesh.positions.iter().map(DVec3::to_array)), &mesh.triangles, options, progress)
}

#[test]
fn a_dirty_soup_is_fitted_as_well_as_a_clean_mesh() {
    let (clean, mut soup) = (tube(), Mesh::default());
    for (index, [a, b, c]) in clean.iter_triangles().enumerate() {
        let triangles = match index % 4 {
            0 => vec![[0, 2, 1]],
            1 => vec![[0, 1, 2], [0, 1, 2]],
            2 => vec![[0, 1, 2], [0, 0, 1]],
            _ => vec![[0, 1, 2]],
        };
        soup.append(&Mesh { positions: vec![a, b, c, DVec3::NAN], triangles });
    }
    let [tidy, dirty] = [&clean, &soup].map(|mesh| fit(mesh, &within(0.05), &Progress::default()).unwrap());
    assert!(dirty.error.distance <= 0.05 && dirty.shapes.len() <= tidy.shapes.len() + 1);
    assert!(is_covered(&Solid::new([clean]).unwrap(), glam::DAffine3::IDENTITY, &dirty.shapes));
}

#[test]
fn the_error_of_a_budget_is_the_true_one() {
    let one = Options { max_hulls: Some(1), ..Options::default() };
    let fit = fit(&tube(), &one, &Progress::default()).unwrap();
    assert_eq!(fit.shapes.len(), 1);
    assert!((fit.error.distance - 0.6).abs() < 0.02, "{:?}", fit.error);
}

#[test]
fn bad_input_is_named() {
    let error = |mesh: &Mesh, options: Options| fit(mesh, &options, &Progress::default()).unwrap_err();
    let (mut past_the_end, mut infinite) = (tube(), tube());
    past_the_end.triangles[7][1] = u32::MAX;
    infinite.positions[3].y = f64::INFINITY;
    let line = Mesh { positions: vec![DVec3::ZERO, DVec3::X, DVec3::X * 2.0], triangles: vec![[0, 1, 2]] };

    assert_eq!(error(&past_the_end, within(0.1)), Error::IndexOutOfRange { triangle: 7 });
    assert_eq!(error(&infinite, within(0.1)), Error::NotFinite);
    assert_eq!(error(&line, within(0.1)), Error::NoSurface);
    assert_eq!(error(&Mesh::default(), within(0.1)), Error::NoSurface);
    for tolerance in [0.0, -1.0, 1e-9, f64::NAN] {
        assert!(matches!(error(&tube(), within(tolerance)), Error::ToleranceTooFine(_)), "{tolerance}");
    }
    assert!(matches!(error(&tube(), Options { max_vertices: 3, ..within(0.1) }), Error::TooFewVertices(_)));
    assert!(matches!(error(&tube(), Options { max_hulls: Some(0), ..within(0.1) }), Error::TooFewHulls(1)));
}

#[test]
fn a_cancelled_fit_gives_no_shapes() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(fit(&tube(), &within(0.001), &progress).unwrap_err(), Error::Cancelled);
}

#[cfg(feature = "threads")]
#[test]
fn neither_the_number_of_threads_nor_a_small_stack_changes_a_bit() {
    let [one, many] = [1, 5].map(|threads| {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(512 << 10).build().unwrap();
        let fit = pool.install(|| fit(&tube(), &within(0.004), &Progress::default())).unwrap();
        Vec::from_iter(fit.shapes.iter().map(|shape| shape.hull.points().to_vec()))
    });
    assert!(one.len() > 18 && one == many);
}
