package poise_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
)

// Far from the origin, bring the origin to the character.
func Example_largeWorld() {
	c := poise.Mannequin().New(1)
	_ = c.Warp(mgl32.Vec3{5000, 0, 200}, 0)

	_ = c.ShiftOrigin(c.Root().Position)
	fmt.Println(c.Root().Position, c.Origin())
	// Output: [0 0 0] [5000 0 200]
}
