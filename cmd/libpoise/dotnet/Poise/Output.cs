using System;
using System.Numerics;
using Poise.Interop;

namespace Poise
{
    /// <summary>
    /// Where to write poses. Leave empty what you do not need. Several characters follow each other
    /// with no gaps. Matrices take row vectors, as in System.Numerics: world = model * root.
    /// </summary>
    public unsafe ref struct Output
    {
        /// <summary>One for a character: from model space to the world.</summary>
        public Span<Matrix4x4> Roots;

        /// <summary>Each joint in its parent.</summary>
        public Span<JointTransform> Locals;

        /// <summary>Each joint in model space.</summary>
        public Span<Matrix4x4> Matrices;

        /// <summary>Each joint of each skin, from the bind pose to model space.</summary>
        public Span<Matrix4x4> Skinning;

        /// <summary>Each morph target's weight.</summary>
        public Span<float> Morphs;

        internal delegate int Call<T>(T arguments, poise_output* output);

        /// <summary>Pins the spans during a call, and returns its status.</summary>
        internal readonly int Pinned<T>(T arguments, Call<T> call)
        {
            fixed (Matrix4x4* roots = Roots, matrices = Matrices, skinning = Skinning)
            fixed (JointTransform* locals = Locals)
            fixed (float* morphs = Morphs)
            {
                var output = poise_output.Sized;
                output.roots = roots;
                output.root_capacity = (nuint)Roots.Length;
                output.locals = locals;
                output.local_capacity = (nuint)Locals.Length;
                output.matrices = matrices;
                output.matrix_capacity = (nuint)Matrices.Length;
                output.skinning = skinning;
                output.skinning_capacity = (nuint)Skinning.Length;
                output.morphs = morphs;
                output.morph_capacity = (nuint)Morphs.Length;
                return call(arguments, &output);
            }
        }
    }

    /// <summary>Room for all of one character's pose. Give it wherever an <see cref="Output"/> is taken.</summary>
    public sealed class PoseBuffer
    {
        private readonly Matrix4x4[] roots = { Matrix4x4.Identity };
        private readonly JointTransform[] locals;
        private readonly Matrix4x4[] matrices;
        private readonly Matrix4x4[] skinning;
        private readonly float[] morphs;

        /// <summary>Makes room for a definition's pose, with the skinning matrices if you skin meshes yourself.</summary>
        public PoseBuffer(Definition definition, bool withSkinning = false)
        {
            Model model = definition.Model;
            locals = new JointTransform[model.Joints.Count];
            matrices = new Matrix4x4[model.Joints.Count];
            skinning = new Matrix4x4[withSkinning ? model.SkinJointCount : 0];
            morphs = new float[model.Morphs.Count];
        }

        /// <summary>From model space to the world.</summary>
        public Matrix4x4 Root => roots[0];

        /// <inheritdoc cref="Output.Locals"/>
        public Span<JointTransform> Locals => locals;

        /// <inheritdoc cref="Output.Matrices"/>
        public Span<Matrix4x4> Matrices => matrices;

        /// <inheritdoc cref="Output.Skinning"/>
        public Span<Matrix4x4> Skinning => skinning;

        /// <inheritdoc cref="Output.Morphs"/>
        public Span<float> Morphs => morphs;

        /// <summary>Gives the buffer's own memory to write to.</summary>
        public static implicit operator Output(PoseBuffer buffer) => new()
        {
            Roots = buffer.roots,
            Locals = buffer.locals,
            Matrices = buffer.matrices,
            Skinning = buffer.skinning,
            Morphs = buffer.morphs,
        };
    }
}
