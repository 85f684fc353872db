"""Usage: matches.py PITCREW [SEEDS]

Plays `rumble` on one core, and then the same teams with two to five of each robot.
Prints who won, and how many times faster than real time the matches stepped.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from fights import run

RUMBLE = Path(__file__).parents[2] / "assets/matches/rumble.toml"


def play(pitcrew: str, recipe: Path, seeds: int) -> str:
    words = ["fight", "--match", str(recipe)]
    # Loading is not stepping, so a match of one step measures it.
    _, setting_up = run(pitcrew, *words, "--seconds", "0.001")
    runs = [run(pitcrew, *words, "--seed", str(seed)) for seed in range(seeds)]
    played = sum(match["seconds"] for match, _ in runs)
    pace = played / sum(seconds - setting_up for _, seconds in runs)
    wins = Counter(match["winner"] for match, _ in runs)
    endings = Counter(match["ended_by"] for match, _ in runs)
    return (
        f"{pace:5.1f} times real time, {1000 / 240 / pace:.2f} ms a step, "
        f"{played / seeds:.0f} s each, {dict(wins)}, {dict(endings)}"
    )


def main() -> None:
    pitcrew, seeds = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 20
    with tempfile.TemporaryDirectory() as folder:
        recipe = Path(folder, "scaled.toml")
        for count in range(1, 6):
            text = RUMBLE.read_text().replace("{ bot", f"{{ count = {count}, bot")
            recipe.write_text(text)
            print(f"{3 * count:2} a side: {play(pitcrew, recipe, seeds)}", flush=True)


if __name__ == "__main__":
    main()
