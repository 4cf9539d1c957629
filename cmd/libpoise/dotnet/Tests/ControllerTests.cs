using System;
using System.Linq;
using System.Numerics;
using static Poise.Tests.Fixtures;

namespace Poise.Tests
{
    internal static class ControllerTests
    {
        [Test]
        public static void AListenerActsInTheSameInstant()
        {
            using Character guard = Guard.New();
            int heard = 0;
            void Count(Character c, in Notification n) => heard++;
            guard.Controller.Notified += Count;

            guard.Controller.Notified += (Character c, in Notification n) =>
            {
                if (n.Kind == "emit" && n.Name == "alarm")
                {
                    c.Controller.Set("pace", 2);
                }
            };

            CollectAll();
            guard.Run(1);
            Expect.True(guard.Controller.Dispatch("noise"));
            guard.Controller.Notified -= Count;
            int heardAtFirst = heard;
            Expect.Equal((2.0, "alert"), (guard.Controller.Parameter("pace"), guard.Controller.State().Name));
            Expect.True(heard > 0 && guard.Controller.In("alert") && !guard.Controller.Available("none"));

            guard.Run(1);
            int alarm = Array.FindIndex(guard.Events().ToArray(), e => e.Type == "emit" && e.HasPayload);
            Expect.Equal("{\"level\":2}", guard.EventPayload(alarm));
            guard.Run(29);
            PlaybackSample sample = guard.Controller.Samples().ToArray().Single();
            Expect.True(sample.Clip == "LookAround" && sample.Live);
            Expect.Near(1, sample.Time.Seconds);

            guard.Run(600);
            Expect.Equal(heardAtFirst, heard);
            guard.Reset();
            guard.Controller.Notified += Count;
            guard.Run(1);
            guard.Controller.Dispatch("noise");
            Expect.True(heard > heardAtFirst && guard.Controller.Parameter("pace") == 1);
        }

        [Test]
        public static void WhatACallbackThrowsComesOutOfTheCall()
        {
            using var twins = new Twins(Guard);
            Character c = twins.Typed;
            void Throw(Character character, in Notification n)
            {
                character.Controller.Parameter("pace"); // It must not hear of what the last one threw.
                character.Dispose();
            }

            c.Controller.Notified += Throw;
            Expect.Fails(ErrorCode.InUse, "another call", () => c.Controller.Dispatch("noise"));
            c.Controller.Notified -= Throw;
            twins.Told.Controller.Dispatch("noise");
            Expect.Equal(twins.Told.Checksum(), c.Checksum());

            c.SetGroundFunc((Vector3 at, out Ground ground) => throw new TimeoutException());
            CollectAll();
            Expect.Throws<TimeoutException>(() => c.Tick(Dt));
            c.SetGroundFunc(null);
            c.Run(1);
            Expect.Fails(ErrorCode.NoContent, "controller", () => Guide.New().Controller.Notified += Throw);
        }

        [Test]
        public static void PlaybacksMatchText()
        {
            using var twins = new Twins(FromText(
                "model: builtin:mannequin\nset: {idle: Idle}\nmarkers: {Walk: [{name: m, time: 0.1, duration: 0.8}]}\n"
                + "controller: {initial: a, parameters: {armed: false}, states: {a: {timeline: [{type: play, id: p, clip: Walk}]}}}"));
            twins.Run(30);
            Expect.True(twins.Typed.Controller.WindowOpen("m") && twins.Typed.Window("m").Open);
            Expect.Near(0.5, twins.Typed.Window("m").Progress);
            twins.Same(c => c.Controller.Set("armed", true), "set: {armed: true}");
            twins.Same(c => c.Controller.Playback("p").SetSpeed(2), "playback: {id: p, speed: 2}");
            twins.Same(c => c.Controller.Playback("p").SetWeight(0.5, Seconds(1)), "playback: {id: p, weight: 0.5, fade: 1}");
            twins.Same(c => c.Controller.Playback("p").Seek(Seconds(0.25), emitEvents: true), "playback: {id: p, seek: 0.25, emitEvents: true}");

            using Character fighter = Fighter.New();
            fighter.Controller.Post("attack", Seconds(1), new double[] { 3, 4 });
            fighter.Run(1);
            Expect.True(fighter.Events().ToArray().Any(e => e.Name == "attack" && e.Args == (3, 4, 0, 0)));
            fighter.Run(15);
            Expect.True(fighter.Controller.Motion.Travel.Z > 0 && fighter.State.MotionLocked);
        }
    }
}
