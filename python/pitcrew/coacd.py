"""CoACD's call, so that `import pitcrew.coacd as coacd` runs a program that was written for it."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import Shape, decompose

__all__ = ["Mesh", "run_coacd", "set_log_level"]

# CoACD counts this much of the radius of a ball that is as large as a hull's empty space.
_VOLUME_WEIGHT = 0.3
# It takes this share of a threshold that is a real length.
_REAL_SHARE = 0.8
# With no cap from the caller. More vertices save few hulls, and some engines take no more.
_VERTICES = 64
_BOX_FACES = [[0, 1, 3], [0, 3, 2], [4, 7, 5], [4, 6, 7], [0, 4, 5], [0, 5, 1], [2, 3, 7], [2, 7, 6], [0, 2, 6], [0, 6, 4], [1, 5, 7], [1, 7, 3]]  # fmt: skip


class Mesh:
    """Vertices of shape (n, 3), and the indices of triangles, of shape (m, 3)."""

    def __init__(self, vertices: ArrayLike = (), indices: ArrayLike = ()) -> None:
        self.vertices: NDArray[np.float64] = np.ascontiguousarray(vertices, dtype=np.float64)
        self.indices: NDArray[np.int32] = np.ascontiguousarray(indices, dtype=np.int32)


def set_log_level(level: str) -> None:
    """Does nothing, since nothing is logged."""


def run_coacd(
    mesh: Mesh,
    threshold: float = 0.05,
    max_convex_hull: int = -1,
    preprocess_mode: str = "auto",
    preprocess_resolution: int = 50,
    resolution: int = 2000,
    mcts_nodes: int = 20,
    mcts_iterations: int = 150,
    mcts_max_depth: int = 3,
    pca: int = False,
    merge: bool = True,
    decimate: bool = False,
    max_ch_vertex: int = 256,
    extrude: bool = False,
    extrude_margin: float = 0.01,
    apx_mode: str = "ch",
    seed: int = 0,
    real_metric: bool = False,
) -> list[list[NDArray[Any]]]:
    """The vertices and faces of hulls whose concavity, by CoACD's measure, is at most `threshold`.

    That is in halves of the mesh's longest side, or with `real_metric` in its own unit. `max_convex_hull` acts only with
    `merge`, and `max_ch_vertex` only with `decimate`. An `apx_mode` of "box" gives each hull's bounding box. The other
    arguments only steer CoACD's own search, and change nothing.
    """
    if apx_mode not in ("ch", "box"):
        raise ValueError(f'apx_mode must be "ch" or "box", not {apx_mode!r}')
    if not 0 < threshold < math.inf:
        raise ValueError(f"threshold must be finite and above zero, not {threshold}")
    longest = float(np.ptp(mesh.vertices, axis=0).max()) if len(mesh.vertices) else 0.0
    # A mesh with no size is refused by `decompose`, which says why.
    length = threshold * (_REAL_SHARE if real_metric or not 0 < longest < math.inf else longest / 2)
    shapes = decompose(
        mesh.vertices,
        mesh.indices,
        tolerance=length,
        crevice=length,
        max_empty_volume=4 / 3 * math.pi * (length / _VOLUME_WEIGHT) ** 3,
        max_hulls=max_convex_hull if merge and max_convex_hull > 0 else None,
        max_vertices=max_ch_vertex if decimate else _VERTICES,
    )
    return [_box_round(shape) if apx_mode == "box" else [shape.vertices, shape.faces] for shape in shapes]


def _box_round(shape: Shape) -> list[NDArray[Any]]:
    x, y, z = zip(shape.vertices.min(axis=0), shape.vertices.max(axis=0), strict=True)
    return [np.array([[a, b, c] for a in x for b in y for c in z]), np.array(_BOX_FACES, np.int32)]
