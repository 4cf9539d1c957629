// Package controllerlink runs a controller in a character's steps, and puts its
// notifications among the character's events.
package controllerlink

import (
	"github.com/poise/poise/controller"
	"github.com/poise/poise/layers"
)

// EventOf returns the event for a notification.
func EventOf(n *controller.Notification) layers.Event {
	e := layers.Event{
		Time:    n.Time,
		Type:    layers.EventType(n.Kind.String()),
		Port:    n.Machine,
		Name:    n.Name,
		Detail:  n.Clip,
		State:   n.State,
		Args:    n.Args,
		Payload: n.Payload,
	}
	switch n.Kind {
	case controller.KindStateChange:
		e.Detail = n.Previous
	case controller.KindEvent:
		e.Detail = n.Policy.String()
	}
	return e
}
