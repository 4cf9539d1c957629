package conversation_test

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/conversation"
)

// A host that has everything ready, and whose opening line is a second of waving.
func Example() {
	spec := poise.MannequinSpec()
	spec.Conversation = new(conversation.DefaultSpec())
	def, _ := poise.Define(spec)
	c := def.New(1)
	talk := c.Conversation()

	var frames []float32
	wave, _ := def.Model().Clip("Wave")
	for i, pose := 0, anim.NewPose(def.Model().Skeleton); i <= 30; i++ {
		pose.Sample(wave, time.Duration(i)*time.Second/30)
		frames = def.Conversation().Format().Append(frames, pose)
	}

	_ = talk.Post(conversation.Message{Condition: conversation.UserStartGame}) // It waits until all is loaded.
	for stepper := (poise.Stepper{Rate: 50}); talk.Status().State != conversation.Idle; {
		_ = c.Tick(stepper.Next())
		for _, e := range c.Events() {
			r, ok := conversation.RequestIn(e)
			switch {
			case !ok:
				if e.Port == conversation.PortStream {
					fmt.Println(e.Time, "stream", e.Type)
				}
				continue
			case r.Task == conversation.StartScene:
				_ = talk.Post(conversation.Message{Condition: conversation.FrontendReady})
			case r.Task == conversation.SyncAssets:
				_ = talk.Push(conversation.Chunk{Ticket: r.Ticket, Frames: frames, End: true})
				fallthrough
			default:
				_ = talk.Post(conversation.Message{Condition: conversation.Done, Ticket: r.Ticket})
			}
			fmt.Println(e.Time, r.Task)
		}
	}
	// Output:
	// 0s startScene
	// 20ms loadEnvironment
	// 40ms loadCharacter
	// 60ms checkService
	// 80ms syncAssets
	// 100ms stream started
	// 1.9s stream finished
}

// A host whose work runs on other goroutines, and whose service is down.
func ExampleInbox() {
	def, _ := poise.Load("../../examples/avatar/avatar.character.yaml")
	c := def.New(1)
	inbox := conversation.NewInbox(c.Conversation())

	var workers sync.WaitGroup
	work := func(ctx context.Context, r conversation.Request) {
		answer := conversation.Message{Condition: conversation.Done, Ticket: r.Ticket}
		switch r.Task {
		case conversation.StartScene:
			answer.Condition = conversation.FrontendReady
		case conversation.CheckService:
			answer.Condition, answer.Reason = conversation.Failed, "the service is down"
		case conversation.Apologize:
			fmt.Println("sorry:", r.Reason)
			return
		}
		_ = inbox.Post(ctx, answer) // It fails only once the work has been abandoned.
	}

	abandon := func() {}
	for stepper := (poise.Stepper{Rate: 60}); c.Conversation().Status().State != conversation.Idle; workers.Wait() {
		if err := inbox.Deliver(); err != nil {
			fmt.Println("refused:", err)
		}
		_ = c.Tick(stepper.Next())
		for _, e := range c.Events() {
			if r, ok := conversation.RequestIn(e); ok {
				abandon() // Each request cancels the one before.
				ctx, cancel := context.WithCancel(context.Background())
				abandon = cancel
				workers.Go(func() { work(ctx, r) })
			}
		}
	}
	abandon()
	// Output: sorry: the service is down
}

func ExampleConversation_OpenStream() {
	spec := poise.MannequinSpec()
	spec.Conversation = new(conversation.DefaultSpec())
	spec.Conversation.Only = []conversation.Part{conversation.PartStream}
	spec.Conversation.Stream.Joints = []string{"head"}
	def, _ := poise.Define(spec)
	c := def.New(1)

	var frames []float32
	for range 31 {
		frames = def.Conversation().Format().Append(frames, c.Pose())
	}
	ticket, _ := c.Conversation().OpenStream()
	_ = c.Conversation().Push(conversation.Chunk{Ticket: ticket, First: 0, Frames: frames, End: true})
	_ = c.Tick(400 * time.Millisecond)
	s := c.Conversation().Stream()
	fmt.Println(s.Phase, s.Playhead, s.Ahead, s.Weight)
	// Output: playing 400ms 600ms 1
}

func ExampleConversation_Signal() {
	spec := poise.MannequinSpec()
	spec.Conversation = new(conversation.DefaultSpec())
	spec.Conversation.Only = []conversation.Part{conversation.PartDriver}
	def, _ := poise.Define(spec)
	c := def.New(1)

	for _, speaking := range []bool{true, false} {
		_ = c.Conversation().Signal(conversation.UserSpeaking, speaking)
		_ = c.Tick(time.Second)
		fmt.Println(c.Dialogue())
	}
	// Output:
	// listening
	// attending
}
