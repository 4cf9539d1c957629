package tests

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/layers"
)

// looper is a layer that loops one clip on a part of the body.
type looper struct {
	clip clips.Playable
	mask anim.MaskID
	wrap time.Duration // When the clip last began: all of the layer's state.
}

func (l *looper) Ports() ([]string, arbiter.Capacity) {
	return []string{"looper"}, arbiter.Capacity{Requests: 1}
}

func (l *looper) Due(time.Duration) time.Duration { return l.wrap + l.clip.Clip.Duration() }

func (l *looper) Advance(s *layers.Step) {
	if s.Now >= l.Due(s.Now) {
		l.wrap = s.Now
		s.Emit(layers.Event{Type: "wrapped"})
	}
}

func (l *looper) Request(s *layers.Step, ports []*arbiter.Port) {
	fadeIn := anim.EaseSmoothstep.At(s.Now.Seconds() / 0.3)
	ports[0].Request(arbiter.Request{
		Source: l.clip.Source, Time: s.Now - l.wrap, Mask: l.mask, Weight: float32(fadeIn), Rank: arbiter.RankPoint,
	})
}

func (l *looper) Save(dst []byte) []byte {
	return binary.LittleEndian.AppendUint64(dst, uint64(l.wrap))
}

func (l *looper) Restore(saved []byte) error {
	if len(saved) != 8 {
		return errors.New("not a looper's state")
	}
	l.wrap = time.Duration(binary.LittleEndian.Uint64(saved))
	return nil
}
