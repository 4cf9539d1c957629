// Package fault gives errors the codes that hosts in C and JavaScript branch on.
package fault

import (
	"errors"
	"fmt"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/lips"
)

// Code is a kind of error. Its number is C's and its name JavaScript's, so both
// are kept for good.
type Code int32

// The codes, which cmd/libpoise/poise.h describes.
const (
	Handle Code = iota + 1
	Argument
	ShortBuffer
	Version
	InUse
	Load
	Snapshot
	NoContent
	Busy
	Full
	Refused
	Internal
)

// Names has each code's name, from Handle on.
var Names = []string{
	"handle", "argument", "shortBuffer", "version", "inUse", "load",
	"snapshot", "noContent", "busy", "full", "refused", "internal",
}

func (c Code) String() string { return Names[c-Handle] }

type coded struct {
	error
	code Code
}

// Errorf returns an error with a code.
func Errorf(code Code, format string, args ...any) error {
	return coded{error: fmt.Errorf(format, args...), code: code}
}

// With gives an error a code, unless it is nil.
func With(code Code, err error) error {
	if err == nil {
		return nil
	}
	return coded{error: err, code: code}
}

// CodeOf returns the code that an error was given, or else that of what it wraps.
func CodeOf(err error) Code {
	if c, ok := errors.AsType[coded](err); ok {
		return c.code
	}
	switch {
	case errors.Is(err, layers.ErrBusy):
		return Busy
	case errors.Is(err, layers.ErrNoContent):
		return NoContent
	case errors.Is(err, controller.ErrFull), errors.Is(err, conversation.ErrFull), errors.Is(err, lips.ErrFull):
		return Full
	case scenario.Untimely(err), errors.Is(err, lips.ErrClosed):
		return Refused
	}
	return Argument
}
