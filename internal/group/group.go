// Package group ticks several characters in step, for crowds and the C library,
// without a place in the API of package layers.
//
// A tick has more code than a processor's nearest caches hold. A group runs each
// stage of it for all its members before the next, which takes a tenth off
// BenchmarkCrowd, and meanwhile fetches the state of the group after it.
package group

import "time"

// Size is the most members that a group has.
const Size = 8

// Group is some stacks in the middle of a tick. Each is a *layers.Stack.
type Group interface {
	// Begin starts a stack's tick, or fails as its Tick would. later is a stack
	// that will soon tick too, or a nil one. Only fields of it that never change are
	// read, so another goroutine may be using it.
	Begin(stack, later any, dt time.Duration) error
	// Finish ends the ticks that have begun, which empties the group.
	Finish()
	// Recover is Finish after a panic. It leaves out the stack that panicked inside
	// the group, if one did. If others panic too, it finishes the rest all the same.
	Recover()
	// Damaged reports, after Recover, whether a stack was left out.
	Damaged(stack any) bool
}

// Package layers sets these.
var (
	// New returns an empty group.
	New func() Group
	// StackOf returns the stack of a character. It may allocate.
	StackOf func(character any) any
)
