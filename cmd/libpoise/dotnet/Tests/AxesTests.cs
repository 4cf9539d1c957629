using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;

namespace Poise.Tests
{
    internal static class AxesTests
    {
        private static readonly (string Row, Axes Axes)[] Engines =
        {
            ("| Godot | right", Axes.Godot),
            ("| Unity, importing", Axes.Unity),
            ("| Unreal | left", Axes.Unreal),
            ("| Any with Z mirrored", Axes.MirroredZ),
            ("| Any right-handed", Axes.ZUp),
        };

        private static readonly JointTransform Sample = new()
        {
            Translation = new Vector3(1, 2, 3),
            Rotation = Quaternion.CreateFromYawPitchRoll(0.3f, 0.5f, 0.9f),
            Scale = new Vector3(1.1f, -1.3f, 0.8f),
        };

        [Test]
        public static void EachIsTheManualsRow()
        {
            string[] manual = File.ReadAllLines("docs/embedding.md");
            foreach (var (row, axes) in Engines)
            {
                string[] cells = manual.Single(line => line.StartsWith(row, StringComparison.Ordinal)).Split('|').Select(cell => cell.Trim()).ToArray();
                JointTransform got = axes.Transform(Sample);
                Quaternion q = Sample.Rotation;
                Expect.Near(Apply(cells[5], Sample.Translation), got.Translation);
                Expect.Equal(new Quaternion(Apply(cells[6], new Vector3(q.X, q.Y, q.Z)), q.W), got.Rotation);
                Expect.Near(Apply(cells[7], Sample.Scale), got.Scale);
                Expect.Equal(cells[8] == "-yaw" ? -1 : 1, axes.Yaw(1));
            }
        }

        [Test]
        public static void MatricesAgreeWithTransformsAndComeBack()
        {
            foreach (var (_, axes) in Engines)
            {
                Matrix4x4 converted = axes.Matrix(Sample.ToMatrix());
                Expect.Near(axes.Transform(Sample).ToMatrix(), converted);
                Expect.Near(Sample.ToMatrix(), axes.Inverse.Matrix(converted));
                Expect.Near(Matrix4x4.CreateFromAxisAngle(axes.Direction(Vector3.UnitY), axes.Yaw(1)), axes.Matrix(Matrix4x4.CreateRotationY(1)));
            }
            Expect.Fails(ErrorCode.Argument, "axis of its own", () => _ = new Axes(Vector3.UnitX, Vector3.UnitX, Vector3.UnitZ));
            Expect.Fails(ErrorCode.Argument, "positive", () => _ = new Axes(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, 0));
        }

        // Works out the first three terms of a cell such as "-x, 100z, y".
        private static Vector3 Apply(string cell, Vector3 v)
        {
            float Term(string term)
            {
                string factor = term[..^1];
                float value = term[^1] switch { 'x' => v.X, 'y' => v.Y, _ => v.Z };
                return value * float.Parse(factor is "" or "-" ? factor + "1" : factor, CultureInfo.InvariantCulture);
            }

            float[] terms = cell.Split(", ").Select(Term).ToArray();
            return new Vector3(terms[0], terms[1], terms[2]);
        }
    }
}
