// Package life lets what holds on to a part of a pooled character tell that the
// character has since been reset for another user.
package life

import "sync/atomic"

// Counter numbers a part's lives. The part embeds it under an unexported alias,
// so that its API shows nothing.
type Counter struct{ ended atomic.Uint64 }

func (c *Counter) end() { c.ended.Add(1) }

// End begins the next life of anything that embeds a Counter.
func End(part interface{ end() }) { part.end() }

// Of returns the number of the present life. Any goroutine may call it.
func Of(c *Counter) uint64 { return c.ended.Load() }
