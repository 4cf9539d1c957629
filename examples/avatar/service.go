package main

import (
	"context"
	"encoding/gob"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
)

const ms = time.Millisecond

// question is what a host sends, once on each connection.
type question struct{ Turn int }

// packet is what the service sends back, until one has End or Leave.
type packet struct {
	First      int64
	Frames     []float32
	End, Leave bool
}

// answer is how the stand-in behaves in one turn. Its frames come from a clip.
type answer struct {
	clip           string
	delay, length  time.Duration
	stallAt, stall time.Duration // After so much has been sent, nothing is for so long.
	hangUp         bool          // In place of the end mark.
	leave          bool
}

var answers = []answer{
	{clip: "Wave", length: 2000 * ms}, // The opening line.
	{clip: "Stretch", delay: 1200 * ms, length: 4000 * ms, stallAt: 1600 * ms, stall: 2200 * ms},
	{clip: "TalkOpen", delay: 1200 * ms, length: time.Minute}, // The user will not hear this out.
	{clip: "GestureCount", delay: 1200 * ms, length: 2400 * ms, hangUp: true},
	{delay: 1200 * ms, leave: true},
}

// service stands in for one that makes speech and motion.
type service struct {
	def *poise.Definition
	// clock is the character's, so that the story is the same at any speed.
	clock *atomic.Int64
}

// serve answers connections until the listener is closed.
func (s *service) serve(ctx context.Context, listener net.Listener) {
	var calls sync.WaitGroup
	defer calls.Wait()
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		calls.Go(func() { s.call(ctx, conn) })
	}
}

// call answers one connection. If anything goes wrong, the host sees it close.
func (s *service) call(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	defer stop()

	var q question
	if err := gob.NewDecoder(conn).Decode(&q); err != nil {
		return
	}
	if q.Turn >= 0 && q.Turn < len(answers) {
		_ = s.answer(ctx, gob.NewEncoder(conn), &answers[q.Turn])
	}
}

// answer sends 0.4 s of motion every 0.2 s.
func (s *service) answer(ctx context.Context, out *gob.Encoder, a *answer) error {
	const chunk = 400 * ms
	const interval = 200 * ms

	s.sleep(ctx, a.delay)
	if a.leave {
		return out.Encode(packet{Leave: true})
	}

	clip, err := s.def.Model().Clip(a.clip)
	if err != nil {
		return err
	}
	format := s.def.Conversation().Format()
	pose := anim.NewPose(s.def.Model().Skeleton)
	at := func(frame int64) time.Duration {
		return time.Duration(float64(frame) * float64(time.Second) / format.Rate())
	}

	var frame int64
	for sent := chunk; sent <= a.length; sent += chunk {
		p := packet{First: frame, End: sent+chunk > a.length && !a.hangUp}
		for ; at(frame) < sent; frame++ {
			pose.Sample(clip, at(frame)%clip.Duration())
			p.Frames = format.Append(p.Frames, pose)
		}
		if err := out.Encode(p); err != nil {
			return err
		}

		s.sleep(ctx, interval)
		if sent == a.stallAt {
			s.sleep(ctx, a.stall)
		}
	}
	return nil
}

// sleep waits for some time to pass on the character's clock.
func (s *service) sleep(ctx context.Context, d time.Duration) {
	until := s.clock.Load() + int64(d)
	for s.clock.Load() < until && ctx.Err() == nil {
		time.Sleep(ms)
	}
}
