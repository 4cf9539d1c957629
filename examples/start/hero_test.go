package main

import (
	"testing"

	"github.com/poise/poise/poisetest"
)

func TestGreeting(t *testing.T) {
	poisetest.Scenario(t, "greeting.scenario.yaml", &poisetest.Options{Joints: []string{"head", "leftHand", "leftFoot"}})
}
