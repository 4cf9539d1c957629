package backstage

import "time"

// GroupSize is the most members that a [Group] has.
const GroupSize = 8

// Group is some stacks in the middle of a tick. It names what a stack's door makes,
// for those who keep one. Stack is *layers.Stack, which this package cannot import.
type Group[Stack any] interface {
	// Begin starts a stack's tick, or fails as its Tick would. later is a stack
	// that will soon tick too, or nil. Only fields of it that never change are
	// read, so another goroutine may be using it.
	Begin(stack, later Stack, dt time.Duration) error
	// Finish ends the ticks that have begun, which empties the group.
	Finish()
	// Recover is Finish after a panic. It leaves out the stack that panicked inside
	// the group, if one did. If others panic too, it finishes the rest all the same.
	Recover()
	// Damaged reports, after Recover, whether a stack was left out.
	Damaged(stack Stack) bool
}
