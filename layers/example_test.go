package layers_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

// A character talks, points with its left arm and half waves. The arbiter shares
// each joint among them.
func Example_arbitration() {
	c := poise.Mannequin().New(1)
	config := c.Config()
	config.Talk.Weight = 0.4
	_ = c.SetConfig(config)

	_ = c.SetDialogue(layers.Speaking)
	_, _ = c.PointAt(mgl32.Vec3{2, 1.5, 3}, layers.PointOptions{})
	_, _ = c.Play("wave", layers.PlayOptions{Weight: new(0.5)})
	_ = c.Tick(time.Second)

	for _, role := range []anim.Role{anim.LeftHand, anim.RightHand, anim.LeftFoot} {
		why, _ := c.Explain(c.Definition().Model().Humanoid.Joint(role))
		fmt.Print(role, ":")
		for _, part := range why.Clips {
			fmt.Printf(" %s %.1f", part.Port, part.Share)
		}
		fmt.Println()
	}
	fmt.Println(c.Weight(layers.PortTalk))
	// Output:
	// leftHand: action 0.5 point 0.5 talk 0.0 locomotion 0.0
	// rightHand: action 0.5 talk 0.2 locomotion 0.3
	// leftFoot: locomotion 1.0
	// 0.4 0.2
}

// An engine owns the root. It stands still of its own accord, and follows the
// root motion of an action.
func ExampleStack_Report() {
	c := poise.Mannequin().New(1)
	_, _ = c.Play("step", layers.PlayOptions{FadeIn: new(time.Duration(0))})

	var body layers.Host
	var steered mgl32.Vec3 // The velocity that the player or the navigation asks for.
	for stepper := (poise.Stepper{Rate: 60}); stepper.Now() < 2*time.Second; {
		dt := stepper.Next()
		_ = c.Report(body)
		_ = c.Tick(dt)

		seconds := float32(dt.Seconds())
		body.Velocity = steered
		if m := c.Motion(); m.Locked {
			body.Velocity, body.Yaw = m.Displacement.Mul(1/seconds), body.Yaw+m.Yaw
		}
		body.Position = body.Position.Add(body.Velocity.Mul(seconds)) // Resolve collisions here.
	}
	fmt.Printf("%.2f m\n", c.Root().Position.Z())
	// Output: 0.70 m
}

func ExampleStack_Play() {
	c := poise.Mannequin().New(1)
	chair := layers.Anchor{Position: mgl32.Vec3{1, 0, 2}, Yaw: mgl32.DegToRad(180)}
	sit, _ := c.Play("sit", layers.PlayOptions{Anchor: &chair})
	_ = c.Tick(10 * time.Second)
	fmt.Println(c.Phase(sit), c.Root().Position)

	c.Stop(sit)
	_ = c.Tick(3 * time.Second)
	for _, e := range c.Events() {
		fmt.Println(e.Time, e.Type, e.Name)
	}
	// Output:
	// main [1 0 2]
	// 10s ending sit
	// 11.95s completed sit
}
