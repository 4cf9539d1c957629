package main

// #include "bridge.h"
import "C"

import (
	"unsafe"

	"github.com/poise/poise/cmd/libpoise/internal/fpenv"
	"github.com/poise/poise/controller"
)

// listener is a host's function that hears a character's controller.
type listener struct {
	function C.poise_listen_func
	user     C.uintptr_t
	stop     func()
	text     arena // The strings of the notification that it is hearing.
}

// The user pointer becomes a number at once, as in poise_set_ground_func.
//
//export poise_controller_listen
//go:nosplit
func poise_controller_listen(h C.poise_character, function C.poise_listen_func, user unsafe.Pointer) C.poise_status {
	return listen(h, function, C.uintptr_t(uintptr(user)))
}

func listen(h cCharacter, function C.poise_listen_func, user C.uintptr_t) cStatus {
	return with(h, func(c *character) error {
		if c.Controller() == nil {
			return errNoController
		}

		c.stopListening()
		if function != nil {
			l := &c.listener
			l.function = function
			l.user = user
			l.stop = c.Controller().Listen(func(n controller.Notification) { c.tell(h, &n) })
		}
		return nil
	})
}

func (c *character) stopListening() {
	if c.listener.stop != nil {
		c.listener.stop()
		c.listener.stop = nil
	}
}

// tell calls the listener, whose thread may use the character meanwhile.
func (c *character) tell(h cCharacter, n *controller.Notification) {
	l := &c.listener
	kind := n.Kind.String()
	policy := ""
	if n.Kind == controller.KindEvent {
		policy = n.Policy.String()
	}

	l.text.reset(sizeOf(kind, policy, n.Machine, n.State, n.Name, n.Previous, n.Playback, n.Clip, n.MarkerID))
	heard := C.poise_notification{
		size:      C.sizeof_poise_notification,
		time:      C.int64_t(n.Time),
		kind:      l.text.add(kind),
		machine:   l.text.add(n.Machine),
		state:     l.text.add(n.State),
		name:      l.text.add(n.Name),
		previous:  l.text.add(n.Previous),
		playback:  l.text.add(n.Playback),
		clip:      l.text.add(n.Clip),
		marker_id: l.text.add(n.MarkerID),
		policy:    l.text.add(policy),
		args:      toArgs(n.Args),
	}

	C.bridge_tell(l.function, l.user, h, heard)
	fpenv.Reset() // The host may have set its own modes.
}
