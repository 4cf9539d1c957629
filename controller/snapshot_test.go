package controller

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Stored snapshots have deferred calls by these numbers, so a new kind goes last.
func TestTheNumbersOfCallsStay(t *testing.T) {
	for number, kind := range []callKind{
		callDispatch, callPost, callSet, callStart, callStop, callChange, callPop, callFreeze,
		callPause, callSeek, callSpeed, callWeight, callStopPlayback, callHandover,
	} {
		assert.EqualValues(t, number, kind)
	}
}
