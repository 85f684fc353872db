"""Compares `pitcrew hitbox` with another decomposer on a folder of models.

Each model is scaled to a 0.2 m diagonal. The peer runs first. Pitcrew is then held to
the peer's error, also with the model turned at random, or with --budget to its number
of hulls. One sampler, which shares no code with either, measures both.
Pitcrew's time is its whole process; the peer's is one call, on a mesh that is already
read and welded.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import igl
import numpy as np
import trimesh
from numpy.typing import NDArray

Points = NDArray[np.float64]

DIAGONAL = 0.2
SAMPLES = 200_000
# Shares of the diagonal: a gap that nothing fits into, and the least error that counts.
SEAM = 2e-4
LEAST_ERROR = 1e-3
TURNS = np.random.default_rng(1)
ENDINGS = {".3mf", ".glb", ".gltf", ".obj", ".stl"}


class Result(NamedTuple):
    hulls: int
    # Shares of the diagonal. The error is the worst reach into air, or out of the hulls.
    error: float
    mean_excess: float
    seconds: float


def run_coacd(mesh: trimesh.Trimesh, threshold: float) -> list[Points]:
    import coacd

    coacd.set_log_level("error")
    parts = coacd.run_coacd(coacd.Mesh(mesh.vertices, mesh.faces), threshold=threshold)
    return [vertices for vertices, _ in parts]


def run_vhacd(mesh: trimesh.Trimesh) -> list[Points]:
    import vhacdx

    counted_faces = np.insert(mesh.faces, 0, 3, axis=1).astype(np.uint32).ravel()
    parts = vhacdx.compute_vhacd(np.asarray(mesh.vertices), counted_faces)
    return [vertices for vertices, _ in parts]


PEERS: dict[str, Callable[[trimesh.Trimesh], list[Points]]] = {
    "coacd": partial(run_coacd, threshold=0.05),
    "coacd-fine": partial(run_coacd, threshold=0.02),
    "vhacd": run_vhacd,
}


def distances(points: Points, mesh: trimesh.Trimesh) -> Points:
    """From each point to the mesh's surface, as a share of the diagonal."""
    squares, _, _ = igl.point_mesh_squared_distance(points, mesh.vertices, mesh.faces)
    return np.asarray(np.sqrt(squares) / DIAGONAL)


def is_within(points: Points, mesh: trimesh.Trimesh) -> NDArray[np.bool_]:
    windings = igl.fast_winding_number(mesh.vertices, mesh.faces, points)
    return np.asarray(np.abs(windings) > 0.45)


def measure(solid: trimesh.Trimesh, vertices: list[Points], seconds: float) -> Result:
    hulls = trimesh.util.concatenate([trimesh.convex.convex_hull(c) for c in vertices])
    skin, faces = trimesh.sample.sample_surface(hulls, SAMPLES, seed=1)
    skin = skin[~is_within(skin + hulls.face_normals[faces] * SEAM * DIAGONAL, hulls)]
    excess = np.where(is_within(skin, solid), 0.0, distances(skin, solid))
    surface, _ = trimesh.sample.sample_surface(solid, SAMPLES, seed=2)
    miss = np.where(is_within(surface, hulls), 0.0, distances(surface, hulls))
    error = max(excess.max(), miss.max(), LEAST_ERROR)
    return Result(len(vertices), error, max(excess.mean(), LEAST_ERROR / 10), seconds)


def run_peer(name: str, solid: trimesh.Trimesh, path: Path) -> Result:
    start = time.perf_counter()
    vertices = PEERS[name](solid)
    seconds = time.perf_counter() - start
    hulls = map(trimesh.convex.convex_hull, vertices)
    scene = trimesh.Scene({f"hull_{index}": hull for index, hull in enumerate(hulls)})
    scene.export(path, include_normals=False)
    return measure(solid, vertices, seconds)


def run_ours(pitcrew: str, solid: trimesh.Trimesh, stl: Path, limit: str) -> Result:
    flags = f"--units m --up y --merge --max-vertices 64 --format obj {limit}"
    command = [pitcrew, "hitbox", str(stl), "-o", str(stl.parent), *flags.split()]
    start = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    seconds = time.perf_counter() - start
    groups = ("\n" + stl.with_suffix(".hitbox.obj").read_text()).split("\no ")[1:]
    vertices = [
        np.array([row.split()[1:] for row in rows if row.startswith("v ")], float)
        for rows in map(str.splitlines, groups)
    ]
    return measure(solid, vertices, seconds)


def compare(
    pitcrew: str, peer: str, model: Path, folder: Path, has_budget: bool
) -> dict[str, float]:
    drawn = trimesh.load_mesh(model)
    size = DIAGONAL / np.linalg.norm(drawn.extents)
    stl = folder / f"{model.stem}.stl"
    vertices = (drawn.vertices - drawn.bounds.mean(axis=0)) * size
    trimesh.Trimesh(vertices, drawn.faces, process=False).export(stl)
    solid = trimesh.load_mesh(stl)

    theirs = run_peer(peer, solid, stl.with_suffix(".peer.obj"))
    tolerance = f"--tolerance {theirs.error * DIAGONAL:.6f}m"
    if has_budget:
        ours = run_ours(pitcrew, solid, stl, f"--max-hulls {theirs.hulls}")
    else:
        ours = run_ours(pitcrew, solid, stl, tolerance)
    sides = [
        f"{one.hulls:4} hulls {one.error:6.2%} {one.seconds:6.2f} s"
        for one in [theirs, ours]
    ]
    print(f"{model.stem:28}", " | ".join(sides), flush=True)
    figures = {
        "hulls, ours over theirs": ours.hulls / theirs.hulls,
        "error, ours over theirs": ours.error / theirs.error,
        "mean excess, ours over theirs": ours.mean_excess / theirs.mean_excess,
        "time, theirs over ours": theirs.seconds / ours.seconds,
    }
    if not has_budget:
        turn = trimesh.transformations.random_rotation_matrix(TURNS.random(3))
        turned, stl = solid.copy().apply_transform(turn), stl.with_suffix(".turned.stl")
        turned.export(stl)
        hulls = run_ours(pitcrew, turned, stl, tolerance).hulls
        figures["our hulls, turned over unturned"] = hulls / ours.hulls
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pitcrew", help="the program")
    parser.add_argument("models", type=Path, help="a folder of STL, OBJ, 3MF or glTF")
    parser.add_argument("--peer", choices=PEERS, default="coacd")
    parser.add_argument("--budget", action="store_true", help="match its hulls")
    parser.add_argument("-o", type=Path, help="a folder to keep the hulls in")
    arguments = parser.parse_args()
    models = sorted(arguments.models.glob("*"))
    models = [model for model in models if model.suffix.lower() in ENDINGS]
    if not models:
        parser.error(f"there is no model in {arguments.models}")
    if arguments.o and arguments.o.resolve() == arguments.models.resolve():
        parser.error("-o would overwrite the models; give another folder")

    print(f"{'':28} {arguments.peer:26} | ours")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.o or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        rows = [
            compare(arguments.pitcrew, arguments.peer, model, folder, arguments.budget)
            for model in models
        ]
    print(f"\nGeometric means of {len(rows)} models")
    for figure in rows[0]:
        print(f"  {figure:32} {geometric_mean(row[figure] for row in rows):.3f}")


if __name__ == "__main__":
    main()
