package controller

import (
	"fmt"
	"testing"

	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/testkit/snapshottest"
)

func TestStoredLayout(t *testing.T) {
	records := []any{progress{}, stay{}, play{}, frame{}, branch{}, crossing{}, envelope{}, command{}, notice{}, handover.Status{}}
	snapshottest.NoPadding(t, records...)
	snapshottest.PinLayout(t, append(records,
		fmt.Sprint("dispatch, post, set, start, stop, change, pop, freeze, pause, seek, speed, weight, stop playback, handover: ", []callKind{
			callDispatch, callPost, callSet, callStart, callStop, callChange, callPop, callFreeze,
			callPause, callSeek, callSpeed, callWeight, callStopPlayback, callHandover,
		}))...)
}
