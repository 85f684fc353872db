"""Usage: scaling.py PITCREW

Fits a usual model and one ten times as large, at the same tolerance: first with more parts,
and then with more triangles in one part.
"""

import sys
import tempfile
from pathlib import Path

import trimesh
from large_models import report, write_assembly


def write_ring(path: Path, triangles: int) -> str:
    """A tyre that is curved all over, so that none of its triangles can be merged."""
    sides = round((triangles / 8) ** 0.5)
    ring = trimesh.creation.torus(0.05, 0.015, 4 * sides, sides)
    ring.export(path)
    return f"1 part, {len(ring.faces):,} triangles"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.glb")
        for write, usual in [(write_assembly, 100_000), (write_ring, 200_000)]:
            for triangles in [usual, 10 * usual]:
                print(write(model, triangles))
                words = ["--tolerance", "2mm", "-o", folder]
                report("hitbox", sys.argv[1], "hitbox", model, *words)


if __name__ == "__main__":
    main()
