using System.Numerics;

namespace Poise
{
    /// <summary>
    /// Converts from poise's axes, which are glTF's, to an engine's. Take those that your importer
    /// converted the mesh to. What you give to poise goes through the <see cref="Inverse"/>.
    /// </summary>
    public sealed class Axes
    {
        private readonly Matrix4x4 turn; // Its rows are what X, Y and Z become.
        private readonly float unitsPerMetre;
        private readonly float handedness; // -1 for a mirror.

        /// <summary>Takes the engine's directions for a character's left, up and front, each along an axis of its own.</summary>
        /// <exception cref="PoiseException">They are not three unit axes, or the units are not positive.</exception>
        public Axes(Vector3 left, Vector3 up, Vector3 front, float unitsPerMetre = 1)
        {
            turn = new Matrix4x4(left.X, left.Y, left.Z, 0, up.X, up.Y, up.Z, 0, front.X, front.Y, front.Z, 0, 0, 0, 0, 1);
            handedness = turn.GetDeterminant();
            this.unitsPerMetre = unitsPerMetre;

            bool alongAxes = Vector3.Abs(left) + Vector3.Abs(up) + Vector3.Abs(front) == Vector3.One;
            if (!alongAxes || handedness * handedness != 1 || !(unitsPerMetre > 0))
            {
                throw new PoiseException(ErrorCode.Argument, "left, up and front must each be a unit along an axis of its own, and the units positive");
            }
            Inverse = new Axes(this);
        }

        private Axes(Axes inverse)
        {
            turn = Matrix4x4.Transpose(inverse.turn);
            handedness = inverse.handedness;
            unitsPerMetre = 1 / inverse.unitsPerMetre;
            Inverse = inverse;
        }

        /// <summary>Godot, which has glTF's axes.</summary>
        public static Axes Godot { get; } = new(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ);

        /// <summary>Unity, with an importer that mirrors X.</summary>
        public static Axes Unity { get; } = new(-Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ);

        /// <summary>Unreal, in centimetres.</summary>
        public static Axes Unreal { get; } = new(Vector3.UnitX, Vector3.UnitZ, Vector3.UnitY, 100);

        /// <summary>Any left-handed engine whose importer mirrors Z.</summary>
        public static Axes MirroredZ { get; } = new(Vector3.UnitX, Vector3.UnitY, -Vector3.UnitZ);

        /// <summary>Any right-handed engine with Z up.</summary>
        public static Axes ZUp { get; } = new(Vector3.UnitX, Vector3.UnitZ, -Vector3.UnitY);

        /// <summary>The conversion the other way.</summary>
        public Axes Inverse { get; }

        /// <summary>Converts a position, a displacement or a velocity.</summary>
        public Vector3 Position(Vector3 position) => Direction(position) * unitsPerMetre;

        /// <summary>Converts a direction or a normal, which has no units.</summary>
        public Vector3 Direction(Vector3 direction) => Vector3.TransformNormal(direction, turn);

        /// <summary>Converts the axis of a rotation, or a body's spin. A mirror reverses its sense.</summary>
        public Vector3 Spin(Vector3 spin) => Direction(spin) * handedness;

        /// <summary>Converts a rotation.</summary>
        public Quaternion Rotation(Quaternion rotation) => new(Spin(new Vector3(rotation.X, rotation.Y, rotation.Z)), rotation.W);

        /// <summary>Converts a scale, whose axes only change places.</summary>
        public Vector3 Scale(Vector3 scale) => Direction(scale) * Direction(Vector3.One);

        /// <summary>Converts a yaw, about the up axis. It stays in radians.</summary>
        public float Yaw(float yaw) => yaw * handedness;

        /// <summary>Converts a joint's transform.</summary>
        public JointTransform Transform(in JointTransform transform) => new()
        {
            Translation = Position(transform.Translation),
            Rotation = Rotation(transform.Rotation),
            Scale = Scale(transform.Scale),
        };

        /// <summary>Converts a local, model, root or skinning matrix.</summary>
        public Matrix4x4 Matrix(in Matrix4x4 matrix)
        {
            Matrix4x4 converted = Inverse.turn * matrix * turn;
            converted.Translation *= unitsPerMetre;
            return converted;
        }
    }
}
