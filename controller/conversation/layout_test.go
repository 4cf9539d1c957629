package conversation

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// The build covers the defaults and the two generated controllers, whose states,
// steps and events a snapshot has by number.
func TestWhatSnapshotsNumberStays(t *testing.T) {
	skeleton, err := anim.NewSkeleton([]anim.Node{{Name: "body", Parent: -1, Rest: anim.Identity()}})
	require.NoError(t, err)
	def, err := Compile(DefaultSpec(), clips.NewLibrary(&clips.Model{Skeleton: skeleton}), nil)
	require.NoError(t, err)

	assert.Equal(t, uint64(0x1e27d585e86495dc), def.identity.Build, "stored snapshots would be refused")

	// Each list may grow at its end.
	begins := func(list any, want string) {
		t.Helper()
		assert.Regexp(t, `^\[`+want+`[ \]]`, fmt.Sprint(list))
	}
	begins(stateNames, "none init waitingForFrontendReady spawnEnvironment spawnCharacter "+
		"waitingForAlgorithmReadyOnStart checkAndUpdateAssets waitingForUserStartGame idle "+
		"waitingForUserStopRecording waitingForLocalAnimationInterrupted "+
		"waitingForActorRespondGenerationFinished actorAnimationStreaming "+
		"waitingForStreamedAnimationInterrupted waitingForActorAnimationFinished "+
		"waitingForActorLeavingFinished algorithmGenerationFailed waitingForActorApologizeFinished "+
		"exit")
	begins(conditionNames, "none frontendReady done failed leave quit userStartGame userStartRecording "+
		"userStopRecording userInterruptAnimation animationFinished")
	begins(signalNames, "ready userSpeaking characterSpeaking attend commit interrupt react")
	begins(factNames, "frames ended starved closed actionOver fresh")
	begins([]Cause{0, 1, 2, 3, 4}, "none left quit failed timedOut")
	begins([]StreamPhase{0, 1, 2, 3, 4}, "closed buffering playing underrun fading")
	begins([]int{noticeInterrupted, noticeStaleChunk, noticeStaleEnd}, "0 1 2")
}
