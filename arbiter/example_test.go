package arbiter_test

import (
	"fmt"
	"log"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
)

// Two ports ask for the whole body, and the higher rank is served first.
func Example() {
	a, err := arbiter.New(poise.Mannequin().Rig(), []string{"base", "gesture"}, arbiter.Capacity{Requests: 2})
	if err != nil {
		log.Fatal(err)
	}
	base, _ := a.Claim("base")
	gesture, _ := a.Claim("gesture")

	a.Begin()
	gesture.Request(arbiter.Request{Source: 1, Weight: 0.25, Rank: arbiter.RankTalk})
	base.Request(arbiter.Request{Source: 0, Weight: 1, Rank: arbiter.RankLocomotion})
	a.Resolve() // Its plan is what anim.Pose.Evaluate takes.

	for i, name := range a.Ports() {
		fmt.Println(name, a.Desired(anim.PortID(i)), a.Weight(anim.PortID(i)))
	}
	// Output:
	// base 1 0.75
	// gesture 0.25 0.25
}
