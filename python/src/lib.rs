//! The native half of the Python package. `pitcrew/__init__.py` checks the arguments and names the results.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pitcrew_convex_decomp::{self as decomp, Decomposition, Options, Progress};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// How often a fit looks for Ctrl-C.
const PULSE: Duration = Duration::from_millis(50);

/// Vertices, faces and error.
type Shape = (Vec<[f64; 3]>, Vec<[u32; 3]>, f64);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    tolerance: Option<f64>,
    max_hulls: Option<usize>,
    max_vertices: usize,
    probe: Option<f64>,
    crevice: Option<f64>,
    max_empty_volume: Option<f64>,
    no_overlap: bool,
    threads: Option<usize>,
}

/// `vertices` are triples of `f64`, and `faces` of `u32`, in this machine's byte order.
#[pyfunction]
fn decompose(py: Python, vertices: &[u8], faces: &[u8], settings: Settings) -> PyResult<(Vec<Shape>, f64)> {
    let (vertices, faces) = (triples(vertices, f64::from_ne_bytes), triples(faces, u32::from_ne_bytes));
    let Settings {
        tolerance,
        max_hulls,
        max_vertices,
        probe,
        crevice,
        max_empty_volume,
        no_overlap,
        threads,
    } = settings;
    let options = Options {
        tolerance,
        max_hulls,
        max_vertices,
        probe,
        crevice,
        max_empty_volume,
        no_overlap,
        ..Options::default()
    };
    let fit = py.detach(|| {
        interruptibly(threads, |progress| decomp::decompose(&vertices, &faces, &options, progress))
    })?;
    let Decomposition { shapes, error, .. } =
        fit.map_err(|error| PyValueError::new_err(error.to_string()))?;
    let shapes = shapes.iter().map(|shape| {
        let points = shape.hull.points().iter().map(|point| point.to_array());
        (points.collect(), shape.hull.mesh().triangles.clone(), shape.excess.distance)
    });
    Ok((shapes.collect(), error.distance))
}

fn triples<T: Copy, const N: usize>(bytes: &[u8], read: fn([u8; N]) -> T) -> Vec<[T; 3]> {
    bytes.as_chunks().0.as_chunks().0.iter().map(|triple| triple.map(read)).collect()
}

/// Runs `work` on threads of its own, and cancels it if a signal's handler raises.
///
/// The threads end with the call. A pool that was kept would have none in a forked child, which would then hang.
fn interruptibly<T: Send>(threads: Option<usize>, work: impl FnOnce(&Progress) -> T + Send) -> PyResult<T> {
    let (progress, (sender, receiver)) = (&Progress::default(), mpsc::channel());
    let wait = || loop {
        match receiver.recv_timeout(PULSE) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => {
                Python::attach(|py| py.check_signals()).inspect_err(|_| progress.cancel())?
            }
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the fit stopped")),
        }
    };
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    let run = |pool: &rayon::ThreadPool| {
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(progress))));
            wait()
        })
    };
    builder
        .build_scoped(rayon::ThreadBuilder::run, run)
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))?
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::decompose;
}
