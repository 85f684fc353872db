"""Usage: reels.py PITCREW [RUNS]

Films 10 s of the `battle` reel at 1280x720 with a warm bake, beside ffmpeg alone encoding the same
frames at x264 `veryfast`.
Then it films a small one at two lengths, for how its cost grows. It needs Linux, and about 2 GB of disk.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

RAW = "-f rawvideo -pix_fmt rgba"


def run(program: str, words: str) -> tuple[float, float]:
    """The seconds that it took, and the most megabytes that any one process held."""
    start = time.perf_counter()
    child = subprocess.Popen([program, *words.split()], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{program} {words} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def ffmpeg(words: str) -> float:
    return run("ffmpeg", f"-v error -y {words}")[0]


def speed(pitcrew: str, quality: str, runs: int) -> None:
    reel = f"capture reel battle --seconds 10 --size 1280x720 --quality {quality}"
    run(pitcrew, f"{reel} --format png")
    ffmpeg(f"-i screenshots/battle.frames/%06d.png {RAW} frames")
    os.sync()
    encode = (
        f"{RAW} -s 1280x720 -r 30 -i frames -c:v libx264 -preset veryfast "
        "-pix_fmt yuv420p alone.mp4"
    )
    # Each goes to a new folder, since a reel that is there already is not drawn again.
    reels = [f"{reel} -o {quality}{number}" for number in range(runs)]
    pairs = [(run(pitcrew, words)[0], ffmpeg(encode)) for words in reels]
    ours, alone = (statistics.median(times) for times in zip(*pairs))
    count = len(os.listdir("screenshots/battle.frames"))
    print(
        f"{quality}: {count} frames in {ours:.1f} s, ffmpeg alone {alone:.1f} s, "
        f"{ours / alone:.1f} times"
    )


def main() -> None:
    pitcrew = os.path.abspath(shutil.which(sys.argv[1]) or sys.argv[1])
    runs = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run(pitcrew, "bake")
        for quality in ["standard", "draft"]:
            speed(pitcrew, quality, runs)
        for seconds in [30, 300]:
            reel = f"capture reel battle --size 320x180 --quality draft --seconds {seconds}"
            taken, megabytes = run(pitcrew, reel)
            print(f"{seconds} s at 320x180: {taken:.0f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
