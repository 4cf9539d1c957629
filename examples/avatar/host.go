package main

import (
	"context"
	"encoding/gob"
	"fmt"
	"net"
	"sync"

	"github.com/poise/poise/controller/conversation"
)

// host does the work that the lifecycle asks for, each piece on a goroutine of
// its own, which answers through the inbox.
type host struct {
	inbox   *conversation.Inbox
	address string             // The service's.
	turn    int                // How many answers have been asked for.
	cancel  context.CancelFunc // Abandons the last request's work.
	work    sync.WaitGroup
}

// handle begins a request's work in place of the last one's.
func (h *host) handle(ctx context.Context, r conversation.Request) {
	h.cancel()
	ctx, h.cancel = context.WithCancel(ctx)

	turn := h.turn
	if r.Task == conversation.SyncAssets || r.Task == conversation.Reply {
		h.turn++
	}

	h.work.Go(func() {
		if err := h.do(ctx, r, turn); err != nil {
			// Posting fails only if the request has been cancelled.
			_ = h.inbox.Post(ctx, conversation.Message{
				Condition: conversation.Failed,
				Ticket:    r.Ticket,
				Reason:    err.Error(),
			})
		}
	})
}

func (h *host) do(ctx context.Context, r conversation.Request, turn int) error {
	answer := func(c conversation.Condition) error {
		return h.inbox.Post(ctx, conversation.Message{Condition: c, Ticket: r.Ticket})
	}

	switch r.Task {
	case conversation.StartScene:
		return answer(conversation.FrontendReady)
	case conversation.LoadEnvironment, conversation.LoadCharacter, conversation.BargeIn:
		return answer(conversation.Done) // There is no scene, sound or microphone here.
	case conversation.CheckService:
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", h.address)
		if err != nil {
			return err
		}
		conn.Close()
		return answer(conversation.Done)
	case conversation.SyncAssets, conversation.Reply:
		return h.receive(ctx, turn, func(p packet) error {
			if p.Leave {
				return answer(conversation.Leave)
			}
			// While the buffer and the inbox are full this waits, and so the service does too.
			chunk := conversation.Chunk{Ticket: r.Ticket, First: p.First, Frames: p.Frames, End: p.End}
			if err := h.inbox.Push(ctx, chunk); err != nil {
				return err
			}
			if r.Task == conversation.SyncAssets && p.First == 0 {
				return answer(conversation.Done)
			}
			return nil
		})
	}
	return nil
}

// receive asks the service for a turn's answer, and passes on each packet.
func (h *host) receive(ctx context.Context, turn int, take func(packet) error) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", h.address)
	if err != nil {
		return err
	}
	defer conn.Close()
	stop := context.AfterFunc(ctx, func() { conn.Close() }) // Closing ends a read that is waiting.
	defer stop()

	if err := gob.NewEncoder(conn).Encode(question{Turn: turn}); err != nil {
		return err
	}

	in := gob.NewDecoder(conn)
	for {
		var p packet
		if err := in.Decode(&p); err != nil {
			return fmt.Errorf("the service hung up: %w", err)
		}
		if err := take(p); err != nil {
			return err
		}
		if p.End || p.Leave {
			return nil
		}
	}
}
