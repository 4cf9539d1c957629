package layers_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
)

func ExampleStack_Steer() {
	c := poise.Mannequin().New(1)
	const dt = 20 * time.Millisecond
	for tick := range 200 {
		stick := mgl32.Vec3{0, 0, 1}
		jumpPressed := tick == 100

		_ = c.Steer(stick.Mul(c.GaitSpeed("jog")))
		if jumpPressed && c.Grounded() {
			_ = c.Jump(4)
		}
		_ = c.Tick(dt)

		for _, e := range c.Events() {
			if e.Type == layers.EventLanded {
				fmt.Printf("landed at %.1f m/s\n", e.Args[0])
			}
		}
	}
	// Output: landed at 4.0 m/s
}

func ExampleHost_airborne() {
	c := poise.Mannequin().New(1)
	const dt, seconds = 20 * time.Millisecond, 0.02
	body := layers.Host{Position: mgl32.Vec3{0, 1, 0}, Airborne: true}
	for range 100 {
		_ = c.Steer(mgl32.Vec3{1, 0, 0})

		m := c.Motion()
		fall := body.Velocity.Y() - 9.81*seconds
		body.Velocity = mgl32.Vec3{m.Displacement.X() / seconds, fall, m.Displacement.Z() / seconds}
		body.Yaw += m.Yaw
		body.Position = body.Position.Add(body.Velocity.Mul(seconds)) // Resolve collisions here.
		body.Airborne = body.Position.Y() > 0
		if !body.Airborne {
			body.Position[1] = 0
			body.Velocity[1] = 0
		}
		_ = c.Report(body)
		_ = c.Tick(dt)
	}
	fmt.Printf("%v at %.1f m/s\n", c.Grounded(), body.Velocity.X())
	// Output: true at 1.0 m/s
}
