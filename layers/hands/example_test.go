package hands_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/layers/hands"
)

func Example() {
	c := poise.Mannequin().New(1)

	handle := hands.Target{Hand: anim.Right, Position: mgl32.Vec3{-0.2, 1.1, 0.4}}
	if err := feature.Give(c, hands.Reach{To: handle}); err != nil {
		log.Fatal(err)
	}
	if err := c.Tick(time.Second); err != nil {
		log.Fatal(err)
	}

	hand := c.Definition().Model().Humanoid.Joint(anim.RightHand)
	fmt.Printf("%.3f\n", c.Pose().Position(hand))
	// Output: [-0.200 1.100 0.400]
}
