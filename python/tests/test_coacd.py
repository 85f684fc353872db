import numpy as np
import pytest
from meshes import depth, slotted, torus

from pitcrew import coacd


def run(mesh, **arguments):
    return coacd.run_coacd(coacd.Mesh(*mesh), **arguments)


def test_it_takes_coacds_arguments_in_their_order_and_returns_its_arrays():
    coacd.set_log_level("error")
    mesh = coacd.Mesh(*torus())
    hulls = coacd.run_coacd(mesh, 0.05, 4, "on", 30, 1000, 10, 50, 2, True, True, True, 12, True, 0.02, "ch", 7, False)
    assert len(hulls) in (3, 4)
    for vertices, faces in hulls:
        assert (vertices.dtype, faces.dtype, faces.shape[1]) == (np.float64, np.int32, 3) and len(vertices) <= 12


def test_the_threshold_keeps_a_narrow_slot_open_and_no_surface_deep_in_a_hull():
    assert all(depth([[1.01, 1, 1]], *hull) < 0.06 for hull in run(slotted()))
    vertices, faces = torus()
    assert max(depth(vertices, *hull).max() for hull in run((vertices, faces))) <= 0.05 * 1.3


def test_the_threshold_is_a_share_of_the_size_unless_it_is_a_real_length():
    vertices, faces = torus()
    small, large = (len(run((vertices * scale, faces))) for scale in (1, 1024))
    assert small == large == len(run((vertices, faces), threshold=0.05 * 1.3 / 0.8, real_metric=True))
    assert len(run((vertices * 4, faces), real_metric=True)) > small


def test_each_cap_acts_only_with_its_switch():
    hulls = run(torus(), max_convex_hull=2, merge=False, max_ch_vertex=8)
    assert len(hulls) > 2 and max(len(vertices) for vertices, _ in hulls) > 8


def test_boxes_hold_the_mesh():
    vertices, faces = torus()
    boxes = run((vertices, faces), apx_mode="box")
    assert all(len(corners) == 8 for corners, _ in boxes)
    assert np.max([depth(vertices, *box) for box in boxes], axis=0).min() > -1e-4


def test_an_empty_mesh_is_named():
    with pytest.raises(ValueError, match="no vertices"):
        coacd.run_coacd(coacd.Mesh())
