// Package backstage is the one way for this module's packages to make calls on
// each other that users cannot make.
//
// A public type embeds a [Door] under an unexported alias, so that its API shows
// nothing. Behind the door is a value of an unexported type, whose exported methods
// are the private calls. Each package keeps these in its backstage.go:
//
//	type door = backstage.Door[insider]
//
//	type Controller struct{ door }
//	type insider struct{ c *Controller }
//
//	func (in insider) Busy() bool { return in.c.busy }
//
// Another package then writes backstage.Of(controller).Busy(). The compiler checks
// the call, and nothing is registered or allocated.
package backstage

// Door holds what is behind a public type.
type Door[T any] struct{ inside T }

// NewDoor returns a door to a value.
func NewDoor[T any](inside T) Door[T] { return Door[T]{inside: inside} }

func (d *Door[T]) open() T { return d.inside }

// Holder is anything that embeds a [Door].
type Holder[T any] interface{ open() T }

// Of returns what is behind a value's door.
func Of[T any](holder Holder[T]) T { return holder.open() }

// OfType is [Of] for calls that need no value, such as those that make one. It takes
// a nil pointer of the public type, and returns the zero value of what is behind it.
func OfType[T any](Holder[T]) T {
	var none T
	return none
}

// Pass is the argument of a method in an interface that only this module's types may satisfy.
type Pass struct{}
