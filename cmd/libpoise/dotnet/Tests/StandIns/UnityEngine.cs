// Just enough of Unity for the component to compile and run in the tests. The public members have
// the signatures of Unity's; the internal ones are the tests' own.
using System;
using System.Collections.Generic;
using System.Linq;
using N = System.Numerics;

namespace UnityEngine
{
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        internal N.Vector3 Value => new(x, y, z);
        internal static Vector3 Of(N.Vector3 v) => new(v.X, v.Y, v.Z);
    }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
        internal N.Quaternion Value => new(x, y, z, w);
    }

    public struct Matrix4x4
    {
        internal N.Matrix4x4 Value; // Its rows are Unity's columns.

        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3) => Value = new(
            column0.x, column0.y, column0.z, column0.w,
            column1.x, column1.y, column1.z, column1.w,
            column2.x, column2.y, column2.z, column2.w,
            column3.x, column3.y, column3.z, column3.w);

        public Quaternion rotation => N.Matrix4x4.Decompose(Value, out _, out var q, out _) ? new(q.X, q.Y, q.Z, q.W) : default;
        public Vector3 lossyScale => N.Matrix4x4.Decompose(Value, out var scale, out _, out _) ? Vector3.Of(scale) : default;
        public Vector3 GetPosition() => Vector3.Of(Value.Translation);
        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => new() { Value = rhs.Value * lhs.Value };
    }

    public struct Mathf
    {
        public const float Deg2Rad = MathF.PI / 180;
    }

    public class Time
    {
        public static float deltaTime { get; internal set; }
    }

    public class Debug
    {
        internal static readonly List<object> Warnings = new();
        public static void LogWarning(object message) => Warnings.Add(message);
    }

    public class Object
    {
        public string name { get; set; }
    }

    public class Component : Object
    {
        public Transform transform { get; internal set; }

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            transform.Components.OfType<T>().Concat(transform.Children.SelectMany(child => child.GetComponentsInChildren<T>(includeInactive))).ToArray();
    }

    public class MonoBehaviour : Component { }

    public class Transform : Component
    {
        internal readonly List<Transform> Children = new();
        internal readonly List<Component> Components = new();

        internal Transform(string name, Transform parent)
        {
            this.name = name;
            this.parent = parent;
            transform = this;
            Components.Add(this);
            parent?.Children.Add(this);
        }

        public Transform parent { get; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = new(0, 0, 0, 1);
        public Vector3 localScale { get; set; } = new(1, 1, 1);
        public Vector3 position => localToWorldMatrix.GetPosition();
        public Vector3 eulerAngles => new(0, MathF.Atan2(World.M31, World.M33) / Mathf.Deg2Rad, 0);
        public Matrix4x4 localToWorldMatrix => new() { Value = World };
        public Matrix4x4 worldToLocalMatrix => new() { Value = N.Matrix4x4.Invert(World, out var inverse) ? inverse : default };

        internal N.Matrix4x4 World =>
            N.Matrix4x4.CreateScale(localScale.Value) * N.Matrix4x4.CreateFromQuaternion(localRotation.Value)
            * N.Matrix4x4.CreateTranslation(localPosition.Value) * (parent?.World ?? N.Matrix4x4.Identity);

        // The tests call this only where there is no parent.
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => (localPosition, localRotation) = (position, rotation);
    }

    public class TextAsset : Object
    {
        public byte[] bytes { get; internal set; }
    }

    public sealed class Mesh : Object
    {
        internal string[] Shapes;
        public int blendShapeCount => Shapes.Length;
        public string GetBlendShapeName(int shapeIndex) => Shapes[shapeIndex];
        public int GetBlendShapeFrameCount(int shapeIndex) => 1;
        public float GetBlendShapeFrameWeight(int shapeIndex, int frameIndex) => 100;
    }

    public class SkinnedMeshRenderer : Component
    {
        internal float[] Weights;
        public Mesh sharedMesh { get; set; }
        public void SetBlendShapeWeight(int index, float value) => Weights[index] = value;
    }

    public sealed class AudioClip : Object
    {
        internal float[] Data;
        public int samples => Data.Length / channels;
        public int channels { get; internal set; }
        public int frequency { get; internal set; }
        public bool GetData(float[] data, int offsetSamples) => Data.AsSpan(offsetSamples * channels).TryCopyTo(data);
    }

    public sealed class AudioSource : Component
    {
        public AudioClip clip { get; set; }
        public int timeSamples { get; set; }
        public bool isPlaying { get; internal set; }
        public void Play() => (isPlaying, timeSamples) = (true, 0);
    }
}
