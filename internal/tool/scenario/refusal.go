package scenario

import (
	"errors"
	"slices"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/ragdoll"
)

var untimely = []error{
	layers.ErrBusy, ragdoll.ErrNotDown, controller.ErrNotPlaying, controller.ErrUnavailable, controller.ErrFull,
	conversation.ErrFull, conversation.ErrTooLarge, conversation.ErrGap, conversation.ErrOverlap, conversation.ErrEnded, conversation.ErrExited,
}

// Untimely reports whether a call was refused because of its moment, and might
// be taken at another.
func Untimely(err error) bool {
	return slices.ContainsFunc(untimely, func(kind error) bool { return errors.Is(err, kind) })
}

// excuses reports whether an error is part of the story, and no mistake in the
// file. A live caller hears of every error.
func (r *Run) excuses(err error) bool { return !r.live && Untimely(err) }
