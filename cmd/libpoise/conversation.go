package main

// #include "bridge.h"
import "C"

import (
	"github.com/poise/poise/controller/conversation"
)

var (
	errNoLifecycle = lacks("conversation with a lifecycle")
	errNoStream    = lacks("conversation with a stream")
	errNoDriver    = lacks("conversation with a driver")
)

// withStream runs the body of an export that needs a conversation with a stream.
func withStream(h cCharacter, body func(*conversation.Conversation) error) cStatus {
	return with(h, func(c *character) error {
		if c.def.description.stream_frame_size == 0 {
			return errNoStream
		}
		return body(c.Conversation())
	})
}

//export poise_conversation_get_driver
func poise_conversation_get_driver(h C.poise_character, out *C.poise_conversation_driver) C.poise_status {
	return with(h, func(c *character) error {
		if c.Conversation() == nil || !c.Conversation().Definition().Has(conversation.PartDriver) {
			return errNoDriver
		}

		r := c.Conversation().Driver()
		return write("driver", out, &cDriver{
			state:    C.int32_t(r.State),
			previous: C.int32_t(r.Previous),
			elapsed:  C.int64_t(r.Elapsed),
			blend:    cFloat(r.Blend),
			energy:   cFloat(r.Energy),
		})
	})
}

//export poise_conversation_get_status
func poise_conversation_get_status(h C.poise_character, out *C.poise_conversation_status) C.poise_status {
	return with(h, func(c *character) error {
		if c.Conversation() == nil || !c.Conversation().Definition().Has(conversation.PartLifecycle) {
			return errNoLifecycle
		}
		if _, err := sized("status", out); err != nil {
			return err
		}

		status := c.Conversation().Status()
		state := status.State.String()
		cause := ""
		if status.Cause != conversation.CauseNone {
			cause = status.Cause.String()
		}

		a := &c.statusText
		a.reset(sizeOf(state, cause, status.Reason))
		return write("status", out, &cConversation{
			state:  a.add(state),
			cause:  a.add(cause),
			reason: a.add(status.Reason),
			ticket: C.uint32_t(status.Ticket),
		})
	})
}

//export poise_conversation_get_stream
func poise_conversation_get_stream(h C.poise_character, out *C.poise_conversation_stream) C.poise_status {
	return withStream(h, func(c *conversation.Conversation) error {
		s := c.Stream()
		return write("stream", out, &cStream{
			playhead: C.int64_t(s.Playhead),
			ahead:    C.int64_t(s.Ahead),
			next:     C.int64_t(s.Next),
			ticket:   C.uint32_t(s.Ticket),
			phase:    C.int32_t(s.Phase),
			room:     C.uint64_t(s.Room),
			ended:    flag(s.Ended),
			weight:   cFloat(s.Weight),
		})
	})
}

//export poise_conversation_open_stream
func poise_conversation_open_stream(h C.poise_character, out *C.uint32_t) C.poise_status {
	return withStream(h, func(c *conversation.Conversation) error {
		if out == nil {
			return null("ticket")
		}
		ticket, err := c.OpenStream()
		if err == nil {
			*out = C.uint32_t(ticket)
		}
		return err
	})
}

//export poise_conversation_push
func poise_conversation_push(h C.poise_character, chunk *C.in_chunk) C.poise_status {
	return withStream(h, func(c *conversation.Conversation) error {
		k, err := read("chunk", chunk)
		if err != nil {
			return err
		}
		frames, err := array[float32]("chunk.frames", k.frames, k.float_count)
		if err != nil {
			return err
		}

		return c.Push(conversation.Chunk{
			Ticket: conversation.Ticket(k.ticket),
			First:  int64(k.first),
			Frames: frames,
			End:    k.end != 0,
		})
	})
}
