"""Approximate convex decomposition: triangles in, convex hulls out, with their measured error."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

__all__ = ["Decomposition", "Mesh", "Shape", "decompose"]


@runtime_checkable
class Mesh(Protocol):
    """Anything with vertices and triangles, such as a `trimesh.Trimesh`."""

    @property
    def vertices(self) -> Any: ...

    @property
    def faces(self) -> Any: ...


@dataclass(frozen=True, eq=False)
class Shape:
    """A convex hull, whose faces turn anticlockwise from outside. `error` is the furthest that it is from the mesh."""

    vertices: NDArray[np.float64]
    faces: NDArray[np.int32]
    error: float


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Shapes that together contain a mesh. `error` is the one-sided Hausdorff distance from their union to it."""

    shapes: list[Shape]
    error: float

    def __iter__(self) -> Iterator[Shape]:
        return iter(self.shapes)

    def __len__(self) -> int:
        return len(self.shapes)

    def __getitem__(self, index: int) -> Shape:
        return self.shapes[index]


def decompose(
    vertices: ArrayLike | Mesh,
    faces: ArrayLike | None = None,
    *,
    tolerance: float | None = None,
    max_hulls: int | None = None,
    max_vertices: int = 32,
    probe: float | None = None,
    crevice: float | None = None,
    max_empty_volume: float | None = None,
    no_overlap: bool = False,
    threads: int | None = None,
) -> Decomposition:
    """Covers a triangle mesh with convex hulls. Lengths are in the mesh's own unit.

    Args:
        vertices: An array of shape (n, 3), or a mesh with `vertices` and `faces`.
        faces: Indices into `vertices`, of shape (m, 3).
        tolerance: The furthest that the hulls may reach from the mesh. By default it is 1% of its box's diagonal, or
            with `max_hulls`, as close as that many allow.
        max_hulls: A cap on hulls. It wins over every length.
        max_vertices: A cap on each hull's vertices, 8 or more.
        probe: The diameter of the smallest ball that will touch the mesh. Hulls may fill all that it cannot reach, and
            the error is how far it can be from the mesh when it touches one.
        crevice: The deepest that the mesh's surface may lie inside a hull. It keeps a deep, narrow slot open.
        max_empty_volume: The most empty space that a hull may hold.
        no_overlap: Whether hulls may only touch. It takes more of them.
        threads: One for each core by default. The result is the same with any number.

    Raises:
        TypeError: If an argument is not of the kind that it must be.
        ValueError: If the mesh or a limit cannot be used. The message says why.
    """
    if faces is None:
        if not isinstance(vertices, Mesh):
            raise TypeError(f"give vertices and faces, or a mesh that has both; got only a {type(vertices).__name__}")
        vertices, faces = vertices.vertices, vertices.faces
    points, triangles = _triples("vertices", vertices, "fiu"), _triples("faces", faces, "iu")
    if triangles.min() < 0 or triangles.max() >= len(points):
        bounds = f"from 0 to {len(points) - 1}, but they go from {triangles.min()} to {triangles.max()}"
        raise ValueError(f"faces must have indices {bounds}")
    limits = {
        "tolerance": tolerance,
        "max_hulls": max_hulls,
        "max_vertices": max_vertices,
        "probe": probe,
        "crevice": crevice,
        "max_empty_volume": max_empty_volume,
        "threads": threads,
    }
    for name, limit in limits.items():
        _check_limit(name, limit, is_count=name in ("max_hulls", "max_vertices", "threads"))
    arrays = points.astype(np.float64).tobytes(), triangles.astype(np.uint32).tobytes()
    shapes, error = _native.decompose(*arrays, limits | {"no_overlap": bool(no_overlap)})
    return Decomposition([Shape(np.array(hull), np.array(sides, np.int32), own) for hull, sides, own in shapes], error)


def _triples(name: str, values: object, kinds: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.size == 0:
        raise ValueError(f"there are no {name}")
    if array.dtype.kind not in kinds:
        raise TypeError(f"{name} must be {'numbers' if 'f' in kinds else 'integers'}, not {array.dtype}")
    if array.ndim != 2 or array.shape[1] != 3:
        raise ValueError(f"{name} must have the shape (n, 3), not {array.shape}")
    return array


def _check_limit(name: str, limit: float | None, *, is_count: bool) -> None:
    if limit is None:
        return
    if not isinstance(limit, int | np.integer if is_count else int | float | np.integer | np.floating):
        raise TypeError(f"{name} must be {'an integer' if is_count else 'a number'}, not {limit!r}")
    if not 0 < limit < np.inf:
        raise ValueError(f"{name} must be finite and above zero, not {limit}")
