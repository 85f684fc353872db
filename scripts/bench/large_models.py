"""Usage: large_models.py PITCREW

Times `rig` on each sample robot, and `hitbox` on an assembly of a million triangles:
a block of sample robots, each of another size, so that none can share another's fit.
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import trimesh

SAMPLES = sorted((Path(__file__).parents[2] / "assets/cad").glob("*.glb"))
TRIANGLES = 1_000_000
SPACING = 0.25


def report(label: str, *command: str | Path) -> None:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    # The peak memory includes what this script held when it forked.
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{label} failed")
    print(f"{label:20} {seconds:6.2f} s {usage.ru_maxrss / 1024:6.0f} MB", flush=True)


def write_assembly(path: Path) -> str:
    """Returns what it holds, in words."""
    scene, triangles = trimesh.Scene(), 0
    robots = itertools.cycle([trimesh.load_scene(sample).dump() for sample in SAMPLES])
    for index, parts in enumerate(robots):
        place = SPACING * np.array([index % 3, index // 9, index // 3 % 3])
        for part in parts:
            corners = part.vertices * (1 - 0.003 * index) + place
            scene.add_geometry(trimesh.Trimesh(corners, part.faces, process=False))
            triangles += len(part.faces)
        if triangles >= TRIANGLES:
            break
    scene.export(path)
    return f"{len(scene.geometry):,} parts, {triangles:,} triangles"


def main() -> None:
    pitcrew = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        for sample in SAMPLES:
            report(f"rig {sample.stem}", pitcrew, "rig", sample, "-o", folder)
        assembly = Path(folder) / "assembly.glb"
        print(write_assembly(assembly))
        report("hitbox", pitcrew, "hitbox", assembly, "-o", folder)


if __name__ == "__main__":
    main()
