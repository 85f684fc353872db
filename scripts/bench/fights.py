"""Usage: fights.py PITCREW [SEEDS]

Plays a round robin of the presets, and another of the sample CAD robots, on one core.
Prints how the matches ended, and how many times faster than real time they stepped.
"""

import itertools
import json
import subprocess
import sys
import time
from collections import Counter
from typing import Any


def run(pitcrew: str, *words: str) -> tuple[Any, float]:
    """What it printed, and the seconds that it took."""
    command = [pitcrew, *words, "--json", "--threads", "1"]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=True)
    return json.loads(done.stdout), time.perf_counter() - start


def round_robin(pitcrew: str, bots: list[str], seeds: int) -> None:
    fights, stepping = [], []
    for pair in itertools.combinations(bots, 2):
        # Loading and rigging are not stepping, so a fight of one step measures them.
        _, setting_up = run(pitcrew, "fight", *pair, "--seconds", "0.001")
        for seed in range(seeds):
            fight, seconds = run(pitcrew, "fight", *pair, "--seed", str(seed))
            fights.append(fight)
            stepping.append(seconds - setting_up)

    brisk = sum(
        fight["first_hit"] is not None and fight["first_hit"] < 10 for fight in fights
    )
    endings = Counter(fight["ended_by"] for fight in fights)
    wins = Counter(fight["winner"] for fight in fights)
    pace = sum(fight["seconds"] for fight in fights) / sum(stepping)
    print(f"{len(fights)} matches, {brisk} with a hit in the first 10 s")
    print(f"  endings  {dict(endings)}")
    print(f"  wins     {dict(wins.most_common())}, of {(len(bots) - 1) * seeds} each")
    print(f"  pace     {pace:.0f} times real time")


def main() -> None:
    pitcrew, seeds = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 5
    bots, _ = run(pitcrew, "bot", "list")
    for source in ["kit", "cad"]:
        entered = [
            bot for bot in bots if bot["source"] == source and not bot.get("sparring")
        ]
        round_robin(pitcrew, [bot["name"] for bot in entered], seeds)


if __name__ == "__main__":
    main()
