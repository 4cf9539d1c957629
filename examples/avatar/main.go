// Command avatar holds a conversation with a stand-in speech service, which
// streams motion over a loopback connection. One reply stalls, the user barges in
// on the next, and the third fails. It prints what happens, and draws it as a
// film or a contact sheet:
//
//	go run ./examples/avatar [-o avatar.gif|avatar.png] [-speed 4]
//
// host.go is the part that a real host would keep.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/controller/conversation"
)

//go:embed avatar.character.yaml
var files embed.FS

func load() (*poise.Definition, error) {
	return poise.LoadWith("avatar.character.yaml", poise.LoadOptions{Files: files})
}

// user stands in for a person, who has been in a state for some time. It returns
// what they do, or zero.
func user(talk *conversation.Conversation, waited time.Duration) conversation.Condition {
	switch state := talk.Status().State; {
	case state == conversation.WaitingForUserStartGame:
		return conversation.UserStartGame
	case state == conversation.Idle && waited > 500*ms:
		return conversation.UserStartRecording
	case state == conversation.WaitingForUserStopRecording && waited > 1500*ms:
		return conversation.UserStopRecording
	case state == conversation.ActorAnimationStreaming && talk.Stream().Playhead > 2*time.Second && talk.Stream().Next > 150:
		return conversation.UserInterruptAnimation // This reply is going on too long.
	}
	return 0
}

// converse runs the conversation at so many times real speed, calling show after each tick.
func converse(def *poise.Definition, speed float64, out io.Writer, show func(*poise.Character)) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	c := def.New(1)
	talk := c.Conversation()
	h := &host{inbox: conversation.NewInbox(talk), address: listener.Addr().String(), cancel: func() {}}
	var clock atomic.Int64
	ctx, cancel := context.WithCancel(context.Background())
	h.work.Go(func() { (&service{def: def, clock: &clock}).serve(ctx, listener) })
	defer h.work.Wait()
	defer listener.Close()
	defer cancel()

	stepper := poise.Stepper{Rate: tickRate}
	pace := time.NewTicker(time.Duration(float64(time.Second) / tickRate / speed))
	defer pace.Stop()
	for entered := c.Now(); talk.Status().State != conversation.Exit; <-pace.C {
		if err := h.inbox.Deliver(); err != nil {
			fmt.Fprintln(out, "refused:", err)
		}
		if did := user(talk, c.Now()-entered); did != 0 {
			if err := talk.Post(conversation.Message{Condition: did}); err != nil {
				return err
			}
		}
		if err := c.Tick(stepper.Next()); err != nil {
			return err
		}
		clock.Store(int64(c.Now()))
		for _, e := range c.Events() {
			if r, ok := conversation.RequestIn(e); ok {
				h.handle(ctx, r)
				fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("%05.2f request %s %s", e.Time.Seconds(), r.Task, r.Reason)))
			} else if e.Port == conversation.PortStream && e.Type != conversation.EventIgnored {
				fmt.Fprintf(out, "%05.2f stream %s\n", e.Time.Seconds(), e.Type) // A real host starts, pauses and stops its audio here.
			} else if e.Port == conversation.PortConversation && e.Type == conversation.EventStateChange {
				entered = e.Time
			}
		}
		show(c)
	}
	if s := talk.Status(); s.Cause != conversation.CauseLeft {
		return fmt.Errorf("the conversation ended early: %s: %s", s.Cause, s.Reason)
	}
	return nil
}

const tickRate = 60

func run(out io.Writer, output string, speed float64) error {
	if !(speed >= 0.1 && speed <= 1000) {
		return fmt.Errorf("the speed must be from 0.1 to 1000, not %g", speed)
	}
	def, err := load()
	if err != nil {
		return err
	}
	p, err := newPicture(def, output)
	if err != nil {
		return err
	}
	if err := converse(def, speed, out, p.add); err != nil {
		return err
	}
	return p.write()
}

func main() {
	output := flag.String("o", "avatar.gif", "the `file` to write: a .gif or a .png")
	speed := flag.Float64("speed", 4, "how many times faster than life to run")
	flag.Parse()
	if err := run(os.Stdout, *output, *speed); err != nil {
		log.Fatal(err)
	}
	fmt.Println("wrote", *output)
}
