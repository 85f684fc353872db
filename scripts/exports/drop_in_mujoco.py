"""Usage: drop_in_mujoco.py FILE.hitbox.json...

Loads the MJCF and the URDF beside each file. Fails unless each has the set's mass and
joints, and comes to rest on a floor in the set's upright pose.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import mujoco

SECONDS = 4.0
MOST_TILT_DEGREES = 2.0
MOST_SINK_METRES = 0.001
MOST_SPEED_METRES_PER_SECOND = 0.02


def urdf_over_a_floor(path: Path) -> Any:
    """A URDF has no floor, and its root is fixed, so both are supplied."""
    spec = mujoco.MjSpec.from_file(str(path))
    frame = spec.worldbody.first_body()
    frame.add_freejoint()
    frame.pos = [0, 0, 0.02]
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[0, 0, 0.1])
    spec.option.timestep = 0.0005
    for geom in spec.geoms:
        geom.solref = [0.004, 1]
    return spec.compile()


def is_sound(name: str, model: Any, hitboxes: Any) -> bool:
    data = mujoco.MjData(model)
    while data.time < SECONDS:
        mujoco.mj_step(model, data)

    pose, bodies = hitboxes["rig"]["poses"][0], hitboxes["bodies"]
    x, y, z = pose["up"]
    upward = float(data.xmat[1].reshape(3, 3)[2] @ [z, x, y])
    tilt = math.degrees(math.acos(min(upward, 1)))
    sink = -float(data.xpos[1][2] + pose["floor"])
    speed = math.hypot(*data.qvel[:3])
    print(
        f"MuJoCo: {name}: {tilt:.2f} degrees off its pose, "
        f"sunk {1000 * sink:.2f} mm, moving at {1000 * speed:.1f} mm/s"
    )
    mass = sum(body["mass"] for body in bodies)
    return (
        tilt < MOST_TILT_DEGREES
        and abs(sink) < MOST_SINK_METRES
        and speed < MOST_SPEED_METRES_PER_SECOND
        and model.njnt == len(bodies)
        and math.isclose(sum(model.body_mass), mass, rel_tol=1e-4)
    )


def main() -> int:
    results = []
    for path in map(Path, sys.argv[1:]):
        hitboxes = json.loads(path.read_text())
        stem = path.name.removesuffix(".hitbox.json")
        mjcf, urdf = path.with_name(f"{stem}.mjcf.xml"), path.with_name(f"{stem}.urdf")
        model = mujoco.MjModel.from_xml_path(str(mjcf))
        results.append(is_sound(mjcf.name, model, hitboxes))
        results.append(is_sound(urdf.name, urdf_over_a_floor(urdf), hitboxes))
    return int(not results or not all(results))


if __name__ == "__main__":
    sys.exit(main())
