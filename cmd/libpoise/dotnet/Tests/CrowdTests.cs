using System;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;
using static Poise.Tests.Fixtures;

namespace Poise.Tests
{
    internal static class CrowdTests
    {
        [Test]
        public static void AMemberHasTheBitsThatItWouldAlone()
        {
            var options = new CrowdOptions
            {
                Capacity = 20,
                Threads = 2,
                Details = { new Detail(), new Detail { NoPose = true, StopAt = { "head" } }, new Detail { StopAt = { "leftUpperArm", "rightUpperArm" } } },
            };
            using Crowd crowd = Guard.NewCrowd(options);
            using Character alone = Guard.New(13);
            Character[] members = Enumerable.Range(0, 20).Select(seed => crowd.Add((ulong)seed)).ToArray();
            Expect.Fails(ErrorCode.Full, "full", () => crowd.Add());
            Expect.Fails(ErrorCode.Argument, "not of this crowd", () => crowd.SetDetail(alone, 0));
            crowd.SetDetail(members[2], 1);
            crowd.SetDetail(members[4], 2);
            crowd.PoseEvery(members[3], 4);

            crowd.Tick(Dt); // Each has events as its controller starts.
            alone.Tick(Dt);
            members[13].Command("{moveTo: [2, 0, 9], action: signal}");
            alone.Command("{moveTo: [2, 0, 9], action: signal}");
            crowd.Tick(Dt);
            Expect.Equal(members[13], crowd.Eventful().ToArray().Single());
            for (int i = 0; i < 30; i++)
            {
                Parallel.Invoke(() => crowd.Tick(0, 10, Dt), () => crowd.Tick(10, 20, Dt));
            }

            alone.Run(31);
            Matrix4x4[] Place(int index) => crowd.Matrices.Slice(index * crowd.Stride, crowd.Stride).ToArray();
            Expect.SameBits<Matrix4x4>(alone.Posed().Matrices, Place(members[13].Index));
            Expect.Equal(alone.Posed().Root, crowd.Roots.ToArray()[13]);
            Expect.Equal((0f, 1f), (Place(2)[0].M44, Place(3)[0].M44));
            int elbow = Guard.Model.FindJoint("rightLowerArm");
            Expect.Near(Guard.Model.Joints[elbow].Rest.ToMatrix() * Place(4)[Guard.Model.Joints[elbow].Parent], Place(4)[elbow]);

            crowd.ShiftOrigin(new Vector3(5, 0, 0));
            members[13].Dispose();
            Expect.Equal((-5f, 19), (crowd.Roots.ToArray()[0].Translation.X, crowd.Count));
            Expect.Equal(13, crowd.Add().Index);
            crowd.Dispose();
            Expect.Throws<ObjectDisposedException>(() => members[0].Tick(Dt));
            Expect.Throws<ObjectDisposedException>(() => _ = crowd.Matrices);
        }

        [Test]
        public static void ACrowdSkinsAsTickManyDoes()
        {
            using Crowd crowd = Guard.NewCrowd(new CrowdOptions { Capacity = 2, Output = CrowdOutput.Skinning });
            Character[] apart = { Guard.New(1), Guard.New(2) };
            var skinning = new Matrix4x4[2 * Guard.Model.SkinJointCount];
            crowd.Add(1);
            crowd.Add(2);
            crowd.Tick(Seconds(1));
            Character.TickMany(apart, Seconds(1), new Output { Skinning = skinning });
            Expect.SameBits(crowd.Matrices, skinning);

            Character.TickMany(apart, Seconds(1));
            apart[1].Dispose();
            Expect.Fails(ErrorCode.Handle, "characters[1]", () => Character.TickMany(apart, Dt));
            Expect.Equal(Seconds(2), apart[0].Now);
        }

        [Test]
        public static void CallbacksStayOnTheCallersThread()
        {
            using Crowd crowd = Guard.NewCrowd(new CrowdOptions { Capacity = 256, Threads = 2 });
            int caller = Environment.CurrentManagedThreadId;
            int here = 0;
            int elsewhere = 0;
            for (int i = 0; i < crowd.Capacity; i++)
            {
                crowd.Add().SetGroundFunc((Vector3 at, out Ground ground) =>
                {
                    ground = default;
                    Interlocked.Increment(ref Environment.CurrentManagedThreadId == caller ? ref here : ref elsewhere);
                    return true;
                });
            }

            for (int tick = 0; tick < 50; tick++)
            {
                crowd.Tick(Dt);
            }
            Expect.True(here > 50 * crowd.Capacity && elsewhere == 0);
        }
    }
}
