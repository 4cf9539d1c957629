// Command avatar holds a conversation with a stand-in speech service, which
// streams motion over a loopback connection. One reply stalls, the user barges in
// on the next, and the third fails. It prints what happens, and records it as a
// scenario that the command line can replay and draw:
//
//	go run ./examples/avatar [-o avatar-run] [-speed 4]
//	poise render avatar-run/recorded.scenario.yaml -o avatar.gif
//
// host.go is what a real host would keep.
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
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/controller/conversation"
)

const (
	tickRate = 60

	characterFile = "avatar.character.yaml"
	scenarioFile  = "recorded.scenario.yaml"
)

//go:embed avatar.character.yaml
var files embed.FS

func main() {
	folder := flag.String("o", "avatar-run", "the `folder` to write the recording in")
	speed := flag.Float64("speed", 4, "how many times faster than life to run")
	flag.Parse()

	if err := run(os.Stdout, *folder, *speed); err != nil {
		log.Fatal(err)
	}
	fmt.Println("to draw it, run: poise render", filepath.Join(*folder, scenarioFile), "-o avatar.gif")
}

func run(out io.Writer, folder string, speed float64) error {
	if !(speed >= 0.1 && speed <= 1000) {
		return fmt.Errorf("the speed must be from 0.1 to 1000, not %g", speed)
	}
	def, err := poise.LoadWith(characterFile, poise.LoadOptions{Files: files})
	if err != nil {
		return err
	}

	c := def.New(1)
	recording, err := c.Record()
	if err != nil {
		return err
	}
	if err := converse(c, speed, out); err != nil {
		return err
	}
	return save(folder, recording)
}

// converse runs the conversation to its end, at so many times real speed.
func converse(c *poise.Character, speed float64, out io.Writer) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	talk := c.Conversation()
	h := &host{inbox: conversation.NewInbox(talk), address: listener.Addr().String(), cancel: func() {}}
	standIn := &service{def: c.Definition(), clock: new(atomic.Int64)}

	ctx, cancel := context.WithCancel(context.Background())
	h.work.Go(func() { standIn.serve(ctx, listener) })
	defer h.work.Wait()
	defer listener.Close()
	defer cancel()

	stepper := poise.Stepper{Rate: tickRate}
	pace := time.NewTicker(time.Duration(float64(time.Second) / tickRate / speed))
	defer pace.Stop()

	entered := c.Now() // When the lifecycle came to its present state.
	for talk.Status().State != conversation.Exit {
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
		standIn.clock.Store(int64(c.Now()))

		for _, e := range c.Events() {
			r, isRequest := conversation.RequestIn(e)
			switch {
			case isRequest:
				h.handle(ctx, r)
				line := fmt.Sprintf("%05.2f request %s %s", e.Time.Seconds(), r.Task, r.Reason)
				fmt.Fprintln(out, strings.TrimSpace(line))
			case e.Port == conversation.PortStream && e.Type != conversation.EventIgnored:
				// A real host starts, pauses and stops its audio here.
				fmt.Fprintf(out, "%05.2f stream %s\n", e.Time.Seconds(), e.Type)
			case e.Port == conversation.PortConversation && e.Type == conversation.EventStateChange:
				entered = e.Time
			}
		}

		<-pace.C // An engine would draw c.Pose() here.
	}

	if s := talk.Status(); s.Cause != conversation.CauseLeft {
		return fmt.Errorf("the conversation ended early: %s: %s", s.Cause, s.Reason)
	}
	return nil
}

// save writes a recording as a scenario, beside a copy of the character's file.
// The scenario holds every streamed frame, so it replays without the service.
func save(folder string, recording *poise.Recording) error {
	character, err := files.ReadFile(characterFile)
	if err != nil {
		return err
	}
	scenario, err := recording.Scenario(characterFile)
	if err != nil {
		return err
	}

	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, characterFile), character, 0o666); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, scenarioFile), scenario, 0o666)
}
