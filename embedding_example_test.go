package poise_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

// An engine ticks at a fixed rate, and draws between the last two ticks.
func Example_engine() {
	def := poise.Mannequin()
	frames := []time.Duration{16 * time.Millisecond, 40 * time.Millisecond, 17 * time.Millisecond}
	handle := func([]layers.Event) {}

	c := def.New(1)
	skin := &def.Model().Skins[0] // A mesh says which skin is its own.
	hand := def.Model().Humanoid.Joint(anim.RightHand)
	stepper, between := poise.Stepper{Rate: 20}, poise.NewInterpolator(c)

	var clock time.Duration
	var joints, skinning, props []mgl32.Mat4
	for _, elapsed := range frames {
		for clock += elapsed; c.Now() < clock; {
			_ = c.Tick(stepper.Next())
			between.Capture()
			handle(c.Events())
		}
		pose, root := between.At(clock)
		joints = pose.Matrices(joints)                 // In model space.
		skinning = skin.Matrices(skinning, joints)     // Draw these at root.Matrix().
		props = pose.World(props, root.Matrix(), hand) // In the world.
	}

	fmt.Printf("%d ticks; the hand is %.1f m up\n", stepper.Tick, props[0].Col(3).Y())
	// Output: 2 ticks; the hand is 0.9 m up
}
