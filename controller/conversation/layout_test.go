package conversation

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/snapshottest"
)

// The build covers the defaults and the two generated controllers, whose states,
// steps and events a snapshot has by number.
func TestStoredLayout(t *testing.T) {
	skeleton, err := anim.NewSkeleton([]anim.Node{{Name: "body", Parent: -1, Rest: anim.Identity()}})
	require.NoError(t, err)
	def, err := Compile(DefaultSpec(), clips.NewLibrary(&clips.Model{Skeleton: skeleton}), nil)
	require.NoError(t, err)

	records := []any{progress{}, notice{}, streamState{}, driverState{}, lifecycleState{}}
	snapshottest.NoPadding(t, records...)
	snapshottest.PinLayout(t, append(records,
		fmt.Sprint("states: ", stateNames), fmt.Sprint("conditions: ", conditionNames), fmt.Sprint("signals: ", signalNames), fmt.Sprint("facts: ", factNames),
		fmt.Sprintf("causes: %v", []Cause{0, 1, 2, 3, 4}), fmt.Sprintf("phases: %v", []StreamPhase{0, 1, 2, 3, 4}),
		fmt.Sprint("interrupted, stale chunk, stale end: ", []int{noticeInterrupted, noticeStaleChunk, noticeStaleEnd}),
		fmt.Sprintf("the default spec's build: %016x", def.identity.Build))...)
}
