"""Writes a model's clips as FBX files like those that Mixamo gives.

    blender -b --python mixamo.py -- MODEL FACTS FOLDER CLIP...

FACTS is what `poise inspect MODEL --json` prints. The first clip's file has the skin.
The files are in centimetres, with the hips as their root, "mixamorig:" names, each
joint's rest rotation as a pre-rotation, and one clip called "mixamo.com". $FRAME_RATE
is how many keys it has a second; the default is 30.
"""

import json
import math
import os
import re
import sys
from typing import Any, Sequence

import bpy
from io_scene_fbx import encode_bin, parse_fbx
from io_scene_fbx.parse_fbx import FBXElem
from mathutils import Euler, Matrix

FRAME_RATE = int(os.environ.get("FRAME_RATE", "30"))
HIPS = "mixamorig:Hips"

BODY = {
    "hips": "Hips", "spine": "Spine", "chest": "Spine1", "upperChest": "Spine2", "neck": "Neck", "head": "Head",
    "Shoulder": "Shoulder", "UpperArm": "Arm", "LowerArm": "ForeArm", "Hand": "Hand",
    "UpperLeg": "UpLeg", "LowerLeg": "Leg", "Foot": "Foot", "Toes": "ToeBase", "Eye": "Eye", "jaw": "Jaw",
}
THUMB_SEGMENTS = ["Metacarpal", "Proximal", "Distal"]
FINGER_SEGMENTS = ["Proximal", "Intermediate", "Distal"]


def mixamo_name(role: str) -> str:
    side, part = re.findall("(left|right|)(.+)", role)[0]
    if part in BODY:
        return "mixamorig:" + side.title() + BODY[part]

    finger, segment = re.findall("[A-Z][a-z]+", part)
    number = 1 + (THUMB_SEGMENTS if finger == "Thumb" else FINGER_SEGMENTS).index(segment)
    return f"mixamorig:{side.title()}Hand{finger.replace('Little', 'Pinky')}{number}"


def load(model: str, facts: dict[str, Any]) -> bpy.types.Object:
    """Returns the model's armature, with Mixamo's names."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FRAME_RATE
    bpy.ops.import_scene.gltf(filepath=model, import_shading="FLAT")
    armature = next(o for o in bpy.data.objects if o.type == "ARMATURE")

    names = {joint["name"]: mixamo_name(joint["role"]) for joint in facts["joints"] if joint.get("role")}
    for action in bpy.data.actions:
        for curve in action.fcurves:
            for old, new in names.items():
                curve.data_path = curve.data_path.replace(f'["{old}"]', f'["{new}"]')
    for old, new in names.items():
        armature.data.bones[old].name = new
    return armature


def play(armature: bpy.types.Object, clip: str) -> range:
    """Selects a clip, and returns its frames."""
    action = next(a for a in bpy.data.actions if a.name in (clip, f"{clip}_{armature.name}"))
    armature.animation_data.action = action
    armature.animation_data.use_nla = False
    for bone in armature.pose.bones:
        bone.matrix_basis.identity()
    return range(round(action.frame_range[1]) + 1)


def remove_root(armature: bpy.types.Object, clips: list[str]) -> None:
    """Removes the bones above the hips, and gives the hips their motion."""
    paths: dict[str, list[Matrix]] = {clip: [] for clip in clips}
    for clip, path in paths.items():
        for frame in play(armature, clip):
            bpy.context.scene.frame_set(frame)
            path.append(armature.pose.bones[HIPS].matrix.copy())

    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for bone in armature.data.edit_bones[HIPS].parent_recursive:
        armature.data.edit_bones.remove(bone)
    bpy.ops.object.mode_set(mode="OBJECT")

    hips = armature.pose.bones[HIPS]
    for clip, path in paths.items():
        play(armature, clip)
        curves = armature.animation_data.action.fcurves
        for curve in [c for c in curves if f'["{HIPS}"]' in c.data_path]:
            curves.remove(curve)
        for frame, matrix in enumerate(path):
            hips.matrix_basis = hips.bone.matrix_local.inverted() @ matrix
            hips.keyframe_insert("location", frame=frame)
            hips.keyframe_insert("rotation_quaternion", frame=frame)


def measure_as_fbx(armature: bpy.types.Object) -> None:
    """Puts the bones and meshes in centimetres with Y up, so that the armature exports as identity."""
    to_fbx = Matrix.Scale(100, 4) @ Matrix.Rotation(-math.pi / 2, 4, "X")
    armature.data.transform(to_fbx)
    armature.matrix_world = to_fbx.inverted()
    for child in armature.children:
        if child.parent_type == "OBJECT" and child.type == "MESH":
            child.data.transform(to_fbx)
        else:
            bpy.data.objects.remove(child)

    for action in bpy.data.actions:
        for curve in action.fcurves:
            if curve.data_path.endswith("location"):
                for key in curve.keyframe_points:
                    key.co.y *= 100


def export(armature: bpy.types.Object, clip: str, path: str, skin: bool) -> None:
    scene = bpy.context.scene
    scene.name = "mixamo.com"  # The exporter names the clip for it.
    scene.frame_start = 0
    scene.frame_end = play(armature, clip)[-1]
    bpy.ops.export_scene.fbx(
        filepath=path,
        object_types={"ARMATURE", "MESH"} if skin else {"ARMATURE"},
        bake_anim_use_all_actions=False,
        bake_anim_use_nla_strips=False,
        bake_anim_simplify_factor=0,
    )


# Blender cannot write pre-rotations, or bones with no armature above them. The rest of
# this file makes those changes to what it wrote.


def child(element: FBXElem, name: bytes) -> FBXElem:
    return next(e for e in element.elems if e.id == name)


def name_of(element: FBXElem) -> str:
    return element.props[1].split(b"\0")[0].decode()


def set_vector(element: FBXElem, name: bytes, kind: bytes, values: Sequence[float]) -> None:
    properties = child(element, b"Properties70").elems
    properties[:] = [p for p in properties if p.props[0] != name]
    types = b"SSSS" + (b"I" if kind == b"bool" else b"DDD")
    properties.append(FBXElem(b"P", [name, kind, b"", b"A", *values], types, []))


def degrees(euler: Euler) -> list[float]:
    return [math.degrees(angle) for angle in euler]


def use_pre_rotation(bone: bpy.types.Bone, model: FBXElem, curves: list[FBXElem]) -> None:
    """Has a joint rest as its bone does, at no rotation of its own. curves turn it about X, Y and Z."""
    rest = bone.parent.matrix_local.inverted() @ bone.matrix_local if bone.parent else bone.matrix_local
    set_vector(model, b"Lcl Translation", b"Lcl Translation", rest.to_translation())
    set_vector(model, b"Lcl Rotation", b"Lcl Rotation", [0.0, 0.0, 0.0])
    set_vector(model, b"PreRotation", b"Vector3D", degrees(rest.to_euler()))
    set_vector(model, b"RotationActive", b"bool", [1])

    undo = rest.to_quaternion().inverted()
    axes = [child(curve, b"KeyValueFloat").props[0] for curve in curves]
    last = Euler()
    for key, angles in enumerate(list(zip(*axes))):
        last = (undo @ Euler([math.radians(a) for a in angles]).to_quaternion()).to_euler("XYZ", last)
        for values, angle in zip(axes, degrees(last)):
            values[key] = angle


def encodable(element: FBXElem) -> encode_bin.FBXElem:
    out = encode_bin.FBXElem(element.id)
    adders = {
        "C": out.add_bool, "Y": out.add_int16, "I": out.add_int32, "L": out.add_int64,
        "F": out.add_float32, "D": out.add_float64, "R": out.add_bytes, "S": out.add_string,
        "i": out.add_int32_array, "l": out.add_int64_array, "f": out.add_float32_array, "d": out.add_float64_array,
    }
    for kind, value in zip(element.props_type, element.props):
        adders[chr(kind)](value)
    out.elems.extend(encodable(e) for e in element.elems)
    return out


def rewrite(armature: bpy.types.Object, path: str) -> None:
    root, version = parse_fbx.parse(path)
    objects = child(root, b"Objects").elems
    connections = child(root, b"Connections").elems
    by_id = {o.props[0]: o for o in objects}
    models = {name_of(o): o for o in objects if o.id == b"Model"}
    feeding = {tuple(c.props[2:]): by_id[c.props[1]] for c in connections if c.props[0] == b"OP"}

    for bone in armature.data.bones:
        model = models[bone.name]
        turns = feeding[model.props[0], b"Lcl Rotation"].props[0]
        use_pre_rotation(bone, model, [feeding[turns, axis] for axis in (b"d|X", b"d|Y", b"d|Z")])

    # The armature goes, with its curves, and what hung from it hangs from the scene.
    top = models[armature.name].props[0]
    for c in connections:
        if c.props[2] == top and by_id[c.props[1]].id == b"Model":
            c.props[2] = 0
    gone = {top}
    for _ in ("curve nodes", "curves"):
        gone |= {c.props[1] for c in connections if c.props[2] in gone}
    objects[:] = [o for o in objects if o.props[0] not in gone]
    connections[:] = [c for c in connections if not gone & set(c.props[1:3])]

    encode_bin.write(path, encodable(root), version)


def main() -> None:
    model, facts, folder, *clips = sys.argv[sys.argv.index("--") + 1:]
    with open(facts, encoding="utf-8") as text:
        armature = load(model, json.load(text))
    remove_root(armature, clips)
    measure_as_fbx(armature)

    for clip in clips:
        path = f"{folder}/{clip}.fbx"
        export(armature, clip, path, skin=clip == clips[0])
        rewrite(armature, path)


main()
