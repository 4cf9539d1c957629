"""Fails unless converted clips move a model's joints as the original ones do.

    compare_clips.py POISE ORIGINAL MODEL FOLDER CLIP...

FOLDER has a file CLIP.glb for each clip of ORIGINAL. Both are retargeted to MODEL.
"""

import json
import math
import subprocess
import sys
from typing import Any

MOST_DEGREES = 5
MOST_HIP_PERCENT = 1  # Of the rig's size.
SAMPLES = 40

poise, original, model, folder, *clips = sys.argv[1:]


def ask(*arguments: str) -> list[dict[str, Any]]:
    done = subprocess.run([poise, *arguments, "--json"], check=True, stdout=subprocess.PIPE, text=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def poses(file: str, clip: str, times: list[float]) -> list[list[list[float]]]:
    lines = ask("sample", file, "--clip", clip, "--time", ",".join(map(str, times)), "--onto", model)
    return [[joint["matrix"] for joint in line["joints"]] for line in lines]


def degrees_between(a: list[float], b: list[float]) -> float:
    """The angle of the rotation between two matrices, from the cosines between their axes."""
    cosines = 0.0
    for first in (0, 4, 8):
        u = a[first:first + 3]
        v = b[first:first + 3]
        cosines += sum(x * y for x, y in zip(u, v)) / math.hypot(*u) / math.hypot(*v)
    return math.degrees(math.acos(max(-1, min((cosines - 1) / 2, 1))))


facts = ask("inspect", model)[0]
nodes = {joint["role"]: joint["node"] for joint in facts["joints"] if "role" in joint}
seconds = {clip["name"]: clip["duration"] for clip in ask("inspect", original)[0]["clips"]}
turns = []
shifts = []
for clip in clips:
    times = [seconds[clip] * n / SAMPLES for n in range(SAMPLES + 1)]
    for time, want, got in zip(times, poses(original, clip, times), poses(f"{folder}/{clip}.glb", "0", times)):
        place = f"{time:.2f} s into {clip}"
        turns += [(degrees_between(want[node], got[node]), f"{role}, {place}") for role, node in nodes.items()]
        apart = math.dist(want[nodes["hips"]][12:15], got[nodes["hips"]][12:15])
        shifts.append((100 * apart / facts["size"], place))

turn, turn_place = max(turns)
shift, shift_place = max(shifts)
print(f"at most {turn:.2f}° ({turn_place}), and {shift:.2f}% of its size at the hips ({shift_place})")
sys.exit(turn > MOST_DEGREES or shift > MOST_HIP_PERCENT)
