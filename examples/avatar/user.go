package main

import (
	"time"

	"github.com/poise/poise/controller/conversation"
)

// user stands in for a person, who has been in a state for some time. It returns
// what they do, or zero.
func user(talk *conversation.Conversation, waited time.Duration) conversation.Condition {
	switch talk.Status().State {
	case conversation.WaitingForUserStartGame:
		return conversation.UserStartGame
	case conversation.Idle:
		if waited > 500*ms {
			return conversation.UserStartRecording
		}
	case conversation.WaitingForUserStopRecording:
		if waited > 1500*ms {
			return conversation.UserStopRecording
		}
	case conversation.ActorAnimationStreaming:
		stream := talk.Stream()
		tooLong := stream.Playhead > 2*time.Second && stream.Next > 150
		if tooLong {
			return conversation.UserInterruptAnimation
		}
	}
	return 0
}
