"""Usage: display_models.py PITCREW GLTFPACK

Sets our display models beside gltfpack's, which is given the loosest error limit whose
result still measures within 0.1% of the diagonal. Sizes are in kilobytes.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import igl
import numpy as np
import trimesh

ROBOTS = Path(__file__).resolve().parents[2] / "assets/cad"
LIMITS = [0.02 * 0.85**step for step in range(40)]


def read(path: Path) -> Any:
    return trimesh.load(path, force="mesh")


def deviation(cad: Any, path: Path) -> float:
    """The furthest that either surface is from the other, over the diagonal."""
    other = read(path)
    worst = 0.0
    for these, those in ((cad, other), (other, cad)):
        samples, _ = trimesh.sample.sample_surface(these, 100_000, seed=1)
        points = np.vstack([samples, these.vertices[np.unique(these.faces)]])
        vertices, faces = np.array(those.vertices), np.array(those.faces)
        squares = igl.point_mesh_squared_distance(points, vertices, faces)[0]
        worst = max(worst, float(squares.max()) ** 0.5)
    return worst / float(cad.scale)


def ours(pitcrew: str, robot: Path, folder: Path) -> tuple[list[int], float]:
    (folder / "cad").mkdir()
    shutil.copy(robot, folder / "cad")
    model, sizes = folder / "baked/bots" / robot.name, []
    for packing in ("quantised", "meshopt", "plain"):
        project = f'format = 1\nbaked_maps = false\npacking = "{packing}"'
        (folder / "pitcrew.toml").write_text(project)
        command = [pitcrew, "bake", "--only", "cad/*"]
        subprocess.run(command, cwd=folder, capture_output=True, check=True)
        sizes.append(model.stat().st_size // 1000)
    hitboxes = folder / f"baked/hitboxes/{robot.stem}.hitbox.json"
    cad = read(robot)
    turn = np.array(json.loads(hitboxes.read_text())["output_from_file"])
    cad.vertices = cad.vertices @ turn.T
    return sizes[:2], deviation(cad, model)


def theirs(gltfpack: str, robot: Path, folder: Path) -> tuple[list[int], float]:
    packed, cad = folder / "packed.glb", read(robot)

    def size(limit: float, *flags: str) -> int:
        simplify = ["-si", "0.001", "-se", str(limit), "-sp"]
        command = [gltfpack, "-i", str(robot), "-o", str(packed), *simplify, *flags]
        subprocess.run(command, capture_output=True, check=True)
        return packed.stat().st_size // 1000

    for limit in LIMITS:
        size(limit, "-noq")
        if (error := deviation(cad, packed)) <= 0.001:
            break
    return [size(limit), size(limit, "-cc")], error


def main(pitcrew: str, gltfpack: str) -> None:
    print("robot, export, then for us and for gltfpack: quantised, meshopt, deviation")
    for robot in sorted(ROBOTS.glob("*.glb")):
        with tempfile.TemporaryDirectory() as name:
            rows = ours(pitcrew, robot, Path(name)), theirs(gltfpack, robot, Path(name))
        figures = [f"{a:5} {b:4} {error:7.3%}" for (a, b), error in rows]
        print(f"{robot.stem:13} {robot.stat().st_size // 1000:5}", *figures)


if __name__ == "__main__":
    main(*(str(Path(program).absolute()) for program in sys.argv[1:3]))
