"""Imports a baked run, and compares what Blender plays with the run's trace.

    blender -b --python imported.py -- BAKED TRACE [PICTURE]

Both are at 30 ticks a second. A picture shows the middle of the run.
"""

import json
import math
import sys
from typing import Any

import bpy
import numpy
from mathutils import Matrix, Vector

RATE = 30
MOST_METRES = 1e-4
MOST_RADIANS = 2e-3
MOST_WEIGHT = 1e-4

# glTF has Y up, and Blender has Z.
Z_UP = Matrix.Rotation(math.pi / 2, 4, "X")

Tick = dict[str, Any]
Joint = dict[str, Any]


def traced_matrix(tick: Tick, joint: Joint) -> Matrix:
    """Returns where the trace has a joint, in Blender's world."""
    root = tick["root"]
    turn = Matrix.Rotation(math.radians(root["yaw"]), 4, "Y")
    columns = [joint["matrix"][i : i + 4] for i in range(0, 16, 4)]
    return Z_UP @ Matrix.Translation(root["position"]) @ turn @ Matrix(columns).transposed()


def bone_matrices() -> dict[str, Matrix]:
    """Returns where Blender has each bone."""
    armatures = [thing for thing in bpy.data.objects if thing.type == "ARMATURE"]
    return {bone.name: armature.matrix_world @ bone.matrix for armature in armatures for bone in armature.pose.bones}


def bone_axes(traced: Matrix, played: Matrix) -> Any:
    """Returns how Blender has turned a bone's own axes from its joint's."""
    return traced.to_quaternion().inverted() @ played.to_quaternion()


def mesh_names(baked: str) -> dict[int, str]:
    """Returns Blender's name for the mesh of each node that has one."""
    with open(baked, "rb") as file:
        json_size = int.from_bytes(file.read(20)[12:16], "little")
        document = json.loads(file.read(json_size))

    names = [mesh.get("name") or f"Mesh_{i}" for i, mesh in enumerate(document["meshes"])]
    return {i: names[node["mesh"]] for i, node in enumerate(document["nodes"]) if "mesh" in node}


def shape_weights(mesh: str) -> list[float]:
    """Returns the weights of a mesh's shape keys, without the basis."""
    keys = bpy.data.meshes[mesh].shape_keys.key_blocks
    return [key.value for key in keys[1:]]


def compare(trace: list[Tick], meshes: dict[int, str]) -> str:
    """Fails unless every tick matches, and says how closely they do."""
    metres = radians = weight = strongest = 0.0
    axes: dict[str, Any] = {}
    for tick in trace:
        bpy.context.scene.frame_set(tick["tick"])
        bones = bone_matrices()
        for joint in tick["joints"]:
            name = joint["name"]
            if "morphs" in joint:
                pairs = zip(joint["morphs"], shape_weights(meshes[joint["node"]]), strict=True)
                weight = max(weight, *(abs(traced - played) for traced, played in pairs))
                strongest = max(strongest, *joint["morphs"])
            elif name in bones:
                traced = traced_matrix(tick, joint)
                metres = max(metres, (traced.translation - bones[name].translation).length)
                now = bone_axes(traced, bones[name])
                turned = axes.setdefault(name, now).inverted() @ now
                radians = max(radians, 2 * Vector(turned[1:]).length)

    report = f"{len(trace)} ticks of {len(axes)} bones within {1000 * metres:.3f} mm and {radians:.5f} rad"
    report += f", and shape keys within {weight:.6f}"
    assert len(axes) == len(bone_matrices()), "Blender has bones that the trace lacks"
    assert strongest > 0.5, "the face hardly moves"
    assert metres <= MOST_METRES and radians <= MOST_RADIANS and weight <= MOST_WEIGHT, report
    return report


def take_picture(path: str, frame: int) -> None:
    """Renders the upper body from in front."""
    scene = bpy.context.scene
    scene.frame_set(frame)
    top = max(matrix.translation.z for matrix in bone_matrices().values())
    bpy.ops.object.camera_add(location=(0.3, -2.2, 0.85 * top), rotation=(math.pi / 2, 0, 0.15))
    scene.camera = bpy.context.object
    bpy.ops.object.light_add(type="SUN", rotation=(1.1, 0, 0.4))
    bpy.context.object.data.energy = 4

    scene.render.engine = "CYCLES"
    scene.cycles.samples = 8
    scene.cycles.use_denoising = False
    scene.render.resolution_x = 640
    scene.render.resolution_y = 480
    scene.render.filepath = path
    bpy.ops.render.render(write_still=True)


def main(baked: str, trace_path: str, picture: str = "") -> None:
    setattr(numpy, "bool", bool)  # Blender 3.4 needs this name to import smooth meshes, and NumPy 1.24 lacks it.
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = RATE
    bpy.ops.import_scene.gltf(filepath=baked)

    with open(trace_path, encoding="utf-8") as lines:
        trace = [json.loads(line) for line in lines]
    print("matches", compare(trace, mesh_names(baked)))
    if picture:
        take_picture(picture, len(trace) // 2 - 10)


main(*sys.argv[sys.argv.index("--") + 1 :])
