package main

// #include "bridge.h"
import "C"

import (
	"github.com/poise/poise/controller/conversation"
)

var (
	errNoConversation = failf(C.POISE_ERROR_NO_CONTENT, "the character has no conversation")
	errNoStream       = failf(C.POISE_ERROR_NO_CONTENT, "the character has no conversation with a stream")
)

func withStream(h cCharacter, body func(*conversation.Conversation) error) cStatus {
	return with(h, func(c *character) error {
		if c.def.description.stream_frame_size == 0 {
			return errNoStream
		}
		return body(c.Conversation())
	})
}

//export poise_conversation_status
func poise_conversation_status(h C.poise_character, out *C.poise_conversation) C.poise_status {
	return with(h, func(c *character) error {
		talk := c.Conversation()
		if talk == nil {
			return errNoConversation
		}
		if _, err := sized("conversation", out); err != nil {
			return err
		}
		status, stream := talk.Status(), talk.Stream()
		var state, cause, phase string
		if talk.Definition().Has(conversation.PartLifecycle) {
			state = status.State.String()
		}
		if status.Cause != conversation.CauseNone {
			cause = status.Cause.String()
		}
		if talk.Definition().Has(conversation.PartStream) {
			phase = stream.Phase.String()
		}
		a := &c.words
		a.reset(sizeOf(state, cause, status.Reason, phase))
		return write("conversation", out, &cConversation{
			state: a.add(state), cause: a.add(cause), reason: a.add(status.Reason), stream_phase: a.add(phase),
			playhead: C.int64_t(stream.Playhead), ahead: C.int64_t(stream.Ahead), next: C.int64_t(stream.Next),
			ticket: C.uint32_t(status.Ticket), stream_ticket: C.uint32_t(stream.Ticket),
			room: C.uint32_t(stream.Room), ended: flag(stream.Ended),
		})
	})
}

//export poise_conversation_open
func poise_conversation_open(h C.poise_character, out *C.uint32_t) C.poise_status {
	return withStream(h, func(c *conversation.Conversation) error {
		if out == nil {
			return null("ticket")
		}
		ticket, err := c.Open()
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
		return c.Push(conversation.Chunk{Ticket: conversation.Ticket(k.ticket), First: int64(k.first), Frames: frames, End: k.end != 0})
	})
}
