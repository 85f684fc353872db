import multiprocessing
import re
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from meshes import depth, slotted, torus

import pitcrew

HERE = Path(__file__).parent


def test_the_readmes_examples_run():
    examples = re.findall(r"```python\n(.*?)```", (HERE.parent / "README.md").read_text(), re.DOTALL)
    assert len(examples) == 2
    subprocess.run([sys.executable, "-c", "\n".join(examples)], cwd=HERE, check=True)


def test_hulls_hold_the_mesh_and_keep_to_the_tolerance_and_the_cap_on_vertices():
    vertices, faces = torus()
    fit = pitcrew.decompose(vertices, faces, tolerance=0.05, max_vertices=24)
    assert np.max([depth(vertices, shape.vertices, shape.faces) for shape in fit], axis=0).min() > -1e-4
    x, y, z = np.vstack([shape.vertices[shape.faces].mean(axis=1) for shape in fit] + [it.vertices for it in fit]).T
    assert (np.hypot(np.hypot(x, y) - 1, z) - 0.3).max() <= 0.05 and 0.03 < fit.error <= 0.05
    assert all(len(shape.vertices) <= 24 and shape.faces.dtype == np.int32 for shape in fit)


def test_a_larger_budget_fits_closer():
    few, many = (pitcrew.decompose(*torus(), max_hulls=cap) for cap in (3, 12))
    assert len(few) <= 3 < len(many) <= 12 and many.error < few.error / 3


def test_a_probe_that_cannot_pass_the_hole_saves_hulls():
    plain, probed = (pitcrew.decompose(*torus(), tolerance=0.1, probe=probe) for probe in (None, 6.0))
    assert len(probed) < len(plain)


def test_a_slot_is_filled_unless_crevices_are_bounded():
    filled, kept = (pitcrew.decompose(*slotted(), tolerance=0.05, crevice=depth) for depth in (None, 0.05))
    assert len(filled) == 1
    assert all(depth([[1.01, 1, 1]], shape.vertices, shape.faces) < 0.06 for shape in kept)


def test_any_kind_of_array_or_mesh_and_any_number_of_threads_give_the_same():
    vertices, faces = torus(16)
    vertices = vertices.astype(np.float32)
    fits = [
        pitcrew.decompose(vertices, faces),
        pitcrew.decompose(vertices.tolist(), faces.tolist(), threads=1),
        pitcrew.decompose(np.asfortranarray(vertices), faces.astype(">u2"), threads=np.int64(3)),
        pitcrew.decompose(SimpleNamespace(vertices=vertices, faces=faces)),
    ]
    assert len({b"".join(shape.vertices.tobytes() for shape in fit) for fit in fits}) == 1


@pytest.mark.parametrize(
    ("change", "kind", "words"),
    [
        ({"faces": None}, TypeError, "give vertices and faces"),
        ({"faces": [[0.0, 1.0, 2.0]]}, TypeError, "must be integers"),
        ({"faces": [[0, 1, 2, 3]]}, ValueError, r"shape \(n, 3\)"),
        ({"faces": [[0, 1, -1]]}, ValueError, "indices from 0 to 23"),
        ({"faces": [[0, 1, 2**32]]}, ValueError, "indices from 0 to 23"),
        ({"faces": []}, ValueError, "no faces"),
        ({"faces": [[0, 0, 1]]}, ValueError, "no triangle with any area"),
        ({"vertices": np.full((24, 3), np.nan)}, ValueError, "not a finite number"),
        ({"tolerance": -1}, ValueError, "tolerance must be"),
        ({"tolerance": "1mm"}, TypeError, "must be a number"),
        ({"crevice": 1e-12}, ValueError, "too fine"),
        ({"max_hulls": 2.5}, TypeError, "must be an integer"),
        ({"max_vertices": 4}, ValueError, "least that would do is 8"),
    ],
)
def test_bad_input_is_named(change, kind, words):
    with pytest.raises(kind, match=words):
        pitcrew.decompose(**dict(zip(("vertices", "faces"), slotted(), strict=True)) | change)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_child_process_fits_as_its_parent_has(method):
    own = pitcrew.decompose(*torus(16))
    with multiprocessing.get_context(method).Pool(1) as pool:
        theirs = pool.apply_async(pitcrew.decompose, torus(16)).get(timeout=120)
    assert (len(theirs), theirs.error) == (len(own), own.error)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_another_thread_runs_during_a_fit_and_ctrl_c_ends_it():
    program = """
import signal, threading, pitcrew, meshes
signal.signal(signal.SIGINT, signal.default_int_handler)
mesh = meshes.torus(200)
threading.Timer(0.5, print, ["fitting"], {"flush": True}).start()
pitcrew.decompose(*mesh, tolerance=0.0005, max_vertices=8)
print("done")
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], cwd=HERE, **pipes) as child:
        try:
            assert child.stdout.readline() == "fitting\n"
            child.send_signal(signal.SIGINT)
            output, errors = child.communicate(timeout=120)
        finally:
            child.kill()
    assert output == "" and errors.endswith("KeyboardInterrupt\n") and "_native.decompose" in errors
