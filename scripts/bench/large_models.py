"""Usage: large_models.py PITCREW

Times `rig` on each sample robot, and `hitbox` on an assembly of a million triangles:
a block of sample robots, each of another size, so that none can share another's fit.
It needs GNU time.
"""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import trimesh

SAMPLES = sorted((Path(__file__).parents[2] / "assets/cad").glob("*.glb"))
TRIANGLES = 1_000_000
SPACING = 0.25


def report(label: str, *command: str | Path) -> None:
    # A child of this script would count the script's own memory in its peak.
    timed = ["/usr/bin/time", "--format", "%e %M", *command]
    done = subprocess.run(timed, capture_output=True, check=True, text=True)
    seconds, kilobytes = map(float, done.stderr.split()[-2:])
    print(f"{label:20} {seconds:6.2f} s {kilobytes / 1024:6.0f} MB", flush=True)


def write_assembly(path: Path, least_triangles: int) -> str:
    """Returns what it holds, in words."""
    scene, triangles = trimesh.Scene(), 0
    robots = itertools.cycle([trimesh.load_scene(sample).dump() for sample in SAMPLES])
    for index, parts in enumerate(robots):
        place = SPACING * np.array([index % 3, index // 9, index // 3 % 3])
        for part in parts:
            corners = part.vertices * (1 - 0.003 * index) + place
            scene.add_geometry(trimesh.Trimesh(corners, part.faces, process=False))
            triangles += len(part.faces)
        if triangles >= least_triangles:
            break
    scene.export(path)
    return f"{len(scene.geometry):,} parts, {triangles:,} triangles"


def main() -> None:
    pitcrew = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        for sample in SAMPLES:
            report(f"rig {sample.stem}", pitcrew, "rig", sample, "-o", folder)
        assembly = Path(folder) / "assembly.glb"
        print(write_assembly(assembly, TRIANGLES))
        report("hitbox", pitcrew, "hitbox", assembly, "-o", folder)


if __name__ == "__main__":
    main()
