package poise_test

import (
	"fmt"
	"log"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/layers"
)

func ExampleCharacter_Controller() {
	def, err := poise.Define(poise.Spec{
		Model: poise.MannequinSpec().Model,
		Controller: &controller.Spec{Initial: "idle", States: []controller.State{{
			Name:      "idle",
			Timeline:  controller.Steps{controller.Play{Clip: "Idle"}},
			Responses: []controller.Response{{Event: "greet", Target: controller.To{State: "wave", Return: true}}},
		}, {
			Name: "wave", Transition: 200 * time.Millisecond,
			Timeline: controller.Steps{controller.Play{Clip: "Wave", Repeat: 1}},
		}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	c := def.New(1)
	_, _ = c.Controller().Dispatch("greet")
	_ = c.Tick(5 * time.Second)
	for _, e := range c.Events() {
		if e.Type == layers.EventStateChange {
			fmt.Println(e.Name)
		}
	}
	// Output:
	// idle
	// wave
	// idle
}
