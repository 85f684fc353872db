"""Usage: bake.py PITCREW

Times a cold bake, a warm one, and one after a decal is edited: for the default project,
and for one with ten copies of each of its recipes, parts, bots and CAD robots.
"""

import json
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def multiply(project: Path, times: int) -> None:
    catalogue = project / "catalogue.toml"
    text = catalogue.read_text()
    parts = text[text.index("[[part]]") :]
    originals = list(project.glob("*/*"))
    for copy in range(2, times + 1):
        text += re.sub(r'(?m)^id = "(.*)"', rf'id = "\1-{copy}"', parts)
        for path in originals:
            shutil.copy(path, path.with_name(path.name.replace(".", f"-{copy}.", 1)))
    catalogue.write_text(text)


def bake(pitcrew: str, project: Path) -> tuple[float, int]:
    """The seconds that it took, and how many jobs ran."""
    command = [pitcrew, "bake", "--json", "--project", str(project)]
    start = time.perf_counter()
    done = subprocess.run(
        [*command, "-o", str(project / "baked")], capture_output=True, check=True
    )
    return time.perf_counter() - start, json.loads(done.stdout)["baked"]


def main(pitcrew: str) -> None:
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            project = Path(shutil.copytree(ASSETS, Path(folder) / "project"))
            multiply(project, times)
            results = {"cold": bake(pitcrew, project), "warm": bake(pitcrew, project)}
            scar = project / "decals/gash.toml"
            scar.write_text(scar.read_text().replace("variants", "seed = 1\nvariants"))
            results["one decal"] = bake(pitcrew, project)
        for name, (seconds, jobs) in results.items():
            share = seconds / results["cold"][0]
            print(f"{times:2}x {name:9} {seconds:7.2f} s {share:7.1%} {jobs:5} jobs")
        # The most of any bake so far, and the larger project is last.
        kilobytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        print(f"{times:2}x peak      {kilobytes / 1024:7.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
