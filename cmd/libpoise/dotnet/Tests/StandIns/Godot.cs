// Just enough of Godot 4 for the component to compile and run in the tests. The public members have
// the signatures of Godot's; the internal ones are the tests' own.
using System;
using System.Collections.Generic;
using System.Linq;
using N = System.Numerics;

namespace Godot.Collections
{
    public sealed class Array<T> : List<T> { }
}

namespace Godot
{
    public enum PropertyHint : long { None, File = 13 }

    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
    public sealed class ExportAttribute : Attribute
    {
        public ExportAttribute(PropertyHint hint = PropertyHint.None, string hintString = "") { }
    }

    public sealed class StringName
    {
        private string text;
        public static implicit operator StringName(string from) => new() { text = from };
        public static implicit operator string(StringName from) => from?.text;
    }

    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) => (X, Y, Z) = (x, y, z);
        internal N.Vector3 Value => new(X, Y, Z);
        internal static Vector3 Of(N.Vector3 v) => new(v.X, v.Y, v.Z);
    }

    public struct Quaternion
    {
        public float X, Y, Z, W;
        public Quaternion(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);
    }

    public struct Basis
    {
        internal N.Matrix4x4 Value;
        public Vector3 Scale => N.Matrix4x4.Decompose(Value, out var scale, out _, out _) ? Vector3.Of(scale) : default;
        public Quaternion GetRotationQuaternion() => N.Matrix4x4.Decompose(Value, out _, out var q, out _) ? new(q.X, q.Y, q.Z, q.W) : default;
    }

    public struct Transform3D
    {
        internal N.Matrix4x4 Value; // Its rows are Godot's columns.

        public Transform3D(Vector3 column0, Vector3 column1, Vector3 column2, Vector3 origin) => Value = new(
            column0.X, column0.Y, column0.Z, 0,
            column1.X, column1.Y, column1.Z, 0,
            column2.X, column2.Y, column2.Z, 0,
            origin.X, origin.Y, origin.Z, 1);

        public Basis Basis => new() { Value = Value };
        public Vector3 Origin => Vector3.Of(Value.Translation);
        public Transform3D AffineInverse() => new() { Value = N.Matrix4x4.Invert(Value, out var inverse) ? inverse : default };
        public static Transform3D operator *(Transform3D left, Transform3D right) => new() { Value = right.Value * left.Value };
    }

    public static class GD
    {
        internal static readonly List<string> Warnings = new();
        public static void PushWarning(string message) => Warnings.Add(message);
    }

    public class FileAccess
    {
        public static byte[] GetFileAsBytes(string path) => System.IO.File.ReadAllBytes(path);
    }

    public static class AudioServer
    {
        public static double GetTimeSinceLastMix() => 0.005;
        public static double GetOutputLatency() => 0.015;
    }

    public class GodotObject : IDisposable
    {
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }
    }

    public class Node : GodotObject
    {
        internal readonly List<Node> Children = new();
        internal Node Parent;
        public StringName Name { get; set; }
        public virtual void _Ready() { }
        public virtual void _Process(double delta) { }

        public Collections.Array<Node> FindChildren(string pattern, string type = "", bool recursive = true, bool owned = true)
        {
            var all = new Collections.Array<Node>();
            all.AddRange(Children.SelectMany(child => child.FindChildren(pattern).Prepend(child)));
            return all;
        }

        internal T Add<T>(T child) where T : Node
        {
            child.Parent = this;
            Children.Add(child);
            return child;
        }
    }

    public class Node3D : Node
    {
        internal N.Matrix4x4 Local = N.Matrix4x4.Identity;
        public Vector3 GlobalPosition => GlobalTransform.Origin;
        public Vector3 GlobalRotation => new(0, MathF.Atan2(GlobalTransform.Value.M31, GlobalTransform.Value.M33), 0);

        // The tests set this only where there is no parent.
        public Transform3D GlobalTransform
        {
            get => new() { Value = Parent is Node3D parent ? Local * parent.GlobalTransform.Value : Local };
            set => Local = value.Value;
        }
    }

    public class Skeleton3D : Node3D
    {
        internal readonly List<Bone> Bones = new();
        public int GetBoneCount() => Bones.Count;
        public string GetBoneName(int boneIdx) => Bones[boneIdx].Name;
        public int GetBoneParent(int boneIdx) => Bones[boneIdx].Parent;
        public void SetBonePosePosition(int boneIdx, Vector3 position) => Bones[boneIdx].Pose.Translation = position.Value;
        public void SetBonePoseRotation(int boneIdx, Quaternion rotation) => Bones[boneIdx].Pose.Rotation = new(rotation.X, rotation.Y, rotation.Z, rotation.W);
        public void SetBonePoseScale(int boneIdx, Vector3 scale) => Bones[boneIdx].Pose.Scale = scale.Value;
        internal N.Matrix4x4 World(int bone) => bone < 0 ? GlobalTransform.Value : Bones[bone].Pose.ToMatrix() * World(Bones[bone].Parent);

        internal sealed class Bone
        {
            public string Name;
            public int Parent;
            public Poise.JointTransform Pose;
        }
    }

    public class MeshInstance3D : Node3D
    {
        internal string[] Shapes;
        internal float[] Weights;
        public int FindBlendShapeByName(StringName name) => Array.IndexOf(Shapes, (string)name);
        public void SetBlendShapeValue(int blendShapeIdx, float value) => Weights[blendShapeIdx] = value;
    }

    public class AudioStream { }

    public class AudioStreamWav : AudioStream
    {
        public enum FormatEnum : long { Format8Bits, Format16Bits, ImaAdpcm, Qoa }
        public byte[] Data { get; set; }
        public FormatEnum Format { get; set; }
        public int MixRate { get; set; }
        public bool Stereo { get; set; }
    }

    public class AudioStreamPlayer3D : Node3D
    {
        internal float Played;
        public AudioStream Stream { get; set; }
        public bool Playing { get; set; }
        public float GetPlaybackPosition() => Played;
        public void Play(float fromPosition = 0) => (Playing, Played) = (true, fromPosition);
    }
}
