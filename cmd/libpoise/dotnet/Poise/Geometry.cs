using System.Numerics;

// Arrays of these cross to the library as they are, so their fields are in the header's order.
namespace Poise
{
    /// <summary>A joint in its parent: scale, then rotation, then translation.</summary>
    public struct JointTransform
    {
        /// <summary>In metres.</summary>
        public Vector3 Translation;

        /// <summary>Of length 1.</summary>
        public Quaternion Rotation;

        /// <summary>Along its own axes.</summary>
        public Vector3 Scale;

        /// <summary>Returns the same as a matrix.</summary>
        public readonly Matrix4x4 ToMatrix() =>
            Matrix4x4.CreateScale(Scale) * Matrix4x4.CreateFromQuaternion(Rotation) * Matrix4x4.CreateTranslation(Translation);
    }

    /// <summary>A place that moves with a joint. Get one from <see cref="Definition.Socket"/>, or fill one in.</summary>
    public struct Socket
    {
        /// <summary>The joint's index.</summary>
        public int Joint;

        /// <summary>Along the joint's own axes.</summary>
        public Vector3 Position;

        /// <summary>All zeros are no rotation.</summary>
        public Quaternion Rotation;
    }

    /// <summary>A socket in the world, as a physics engine wants it.</summary>
    public struct Body
    {
        /// <summary>In metres.</summary>
        public Vector3 Position;

        /// <summary>Of length 1.</summary>
        public Quaternion Rotation;

        /// <summary>In metres a second.</summary>
        public Vector3 Velocity;

        /// <summary>Its axis, times radians a second.</summary>
        public Vector3 Spin;
    }

    /// <summary>The ground at a point.</summary>
    public struct Ground
    {
        /// <summary>In the world.</summary>
        public float Height;

        /// <summary>Zero means straight up.</summary>
        public Vector3 Normal;
    }

    /// <summary>Something that a character stands on and is carried by.</summary>
    public struct Platform
    {
        /// <summary>Of any point that is fixed to it.</summary>
        public Vector3 Position;

        /// <summary>In radians.</summary>
        public float Yaw;

        /// <summary>With this it goes on by itself. Leave it zero if you set the platform before each tick.</summary>
        public Vector3 Velocity;

        /// <summary>The same for its turning, in radians a second.</summary>
        public float TurnRate;
    }
}
