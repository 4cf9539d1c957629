package conversation_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	cv "github.com/poise/poise/controller/conversation"
)

func TestAConversationDoesNotDependOnTheTickRate(t *testing.T) {
	def := must(poise.Define(toySpec(withActions, func(s *cv.Spec) {
		s.Stream.Buffer, s.Stream.Resume, s.Timeouts.Reply, s.Timeouts.Stall = 2*sec, sec, 2*sec, 2*sec
	})))
	// Ports that act in the same instant may be listed in either order.
	heard := func(h *host) (lines []string) {
		for _, e := range h.events {
			lines = append(lines, fmt.Sprint(e.Time, e.Port, e.Type, e.Name, e.Detail, e.Number))
		}
		h.events = nil
		return slices.Sorted(slices.Values(lines))
	}
	for seed := range uint64(8) {
		var hosts [2]unruly
		for i := range hosts {
			hosts[i] = unruly{
				host: hostOf(t, def), random: rand.New(rand.NewPCG(seed, 0)), reels: [][][]float32{slices.Collect(slices.Chunk(armFrames(0, 50), 10))},
				refusals: map[error]int{}, patient: seed%2 == 1,
			}
		}
		coarse, fine, cuts := &hosts[0], &hosts[1], rand.New(rand.NewPCG(seed, 1))
		for range 400 {
			dt := time.Duration(1+cuts.IntN(3)) * 50 * ms
			for i := range hosts {
				hosts[i].converse()
				hosts[i].stream()
			}
			for coarse.tick(dt); dt > 0; dt = coarse.c.Now() - fine.c.Now() {
				fine.tick(min(dt, []time.Duration{7 * ms, 50 * ms}[cuts.IntN(2)]))
			}
			at := fmt.Sprintf("seed %d at %v", seed, fine.c.Now())
			require.Equal(t, heard(coarse.host), heard(fine.host), at)
			require.Equal(t, []any{coarse.Status(), coarse.Stream(), coarse.Driver()}, []any{fine.Status(), fine.Stream(), fine.Driver()}, at)
			require.Equal(t, coarse.c.Pose().Local(arm), fine.c.Pose().Local(arm), at)
		}
	}
}
