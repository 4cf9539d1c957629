//go:build js && wasm

package main

import (
	"fmt"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/about"
)

// stackQuestions are what can be asked of the six layers.
var stackQuestions = map[string]func(*character) error{
	"dialogue":    func(c *character) error { return putNames(c.Dialogue().String()) },
	"phase":       func(c *character) error { return putNames(c.Phase(in.handle()).String()) },
	"action":      func(c *character) error { return putHandle(c.Action(), nil) },
	"moving":      func(c *character) error { return putHandle(c.Moving(), nil) },
	"pointing":    func(c *character) error { return putHandle(c.Pointing(), nil) },
	"pointingAt":  (*character).pointingAt,
	"speeds":      (*character).speeds,
	"gaitSpeed":   (*character).gaitSpeed,
	"cycle":       (*character).cycle,
	"window":      (*character).window,
	"curve":       (*character).curve,
	"config":      func(c *character) error { return putJSON(about.Config(c.Config())) },
	"explain":     (*character).explain,
	"graph.gains": (*character).gains,
}

func (c *character) pointingAt() error {
	target, arm := c.PointingAt()
	putAll(target[:]...)
	return putNames(arm.String())
}

func (c *character) speeds() error {
	putAll(c.Speeds())
	return nil
}

func (c *character) gaitSpeed() error {
	putAll(c.GaitSpeed(in.name()))
	return nil
}

func (c *character) cycle() error {
	put(c.Cycle())
	return nil
}

// window takes a marker and a socket, which may be empty.
func (c *character) window() error {
	marker := in.name()
	joint := anim.NoJoint
	if name := in.name(); name != "" {
		socket, err := c.Definition().Socket(name)
		if err != nil {
			return err
		}
		joint = socket.Joint
	}

	w := c.Window(marker, joint)
	putAnswer(w.Open)
	putAll(w.Weight, w.Progress)
	return nil
}

func (c *character) curve() error {
	putAll(c.Curve(in.name()))
	return nil
}

// explain takes a joint's name as text, and the number of a morph target if there is one.
func (c *character) explain() error {
	socket, err := c.Definition().Socket(string(arguments[0]))
	if err != nil {
		return err
	}

	var x poise.Explanation
	if in.more() {
		x, err = c.ExplainMorph(socket.Joint, in.whole())
	} else {
		x, err = c.Explain(socket.Joint)
	}
	result = fmt.Append(result, x)
	return err
}
