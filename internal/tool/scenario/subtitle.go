package scenario

import (
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/internal/tool/wav"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/lips"
)

const (
	subtitleLetters = 36                     // A sentence that is longer is shown in parts.
	subtitleLingers = 350 * time.Millisecond // After its last word.
)

// subtitles are the timed words that have been queued, in the run's time.
type subtitles struct {
	phrases []lips.Word
	busy    time.Duration // When the last line ends.
}

// add queues a line, of whose parts either may be nil.
func (s *subtitles) add(now time.Duration, sound *wav.Sound, timing *lips.Timing) {
	start := max(now, s.busy)
	s.busy = start + lengthOf(sound, timing)
	if timing == nil {
		return
	}

	open := false // Whether the last phrase can take another word.
	for _, word := range timing.Words {
		text := strings.TrimSpace(word.Text)
		if open && len(s.phrases[len(s.phrases)-1].Text)+len(text) < subtitleLetters {
			s.phrases[len(s.phrases)-1].Text += " " + text
		} else {
			s.phrases = append(s.phrases, lips.Word{Text: text, Start: start + word.Start})
		}
		s.phrases[len(s.phrases)-1].End = start + word.End
		open = strings.TrimRight(text, ".!?") == text
	}
}

// Subtitle returns the phrase that the character is saying, if its line has timed words.
func (r *Run) Subtitle() string {
	for _, phrase := range slices.Backward(r.subtitles.phrases) {
		if phrase.Start <= r.now && r.now < phrase.End+subtitleLingers {
			return phrase.Text
		}
	}
	return ""
}

// dropSubtitles forgets the lines that an interruption has dropped.
func (r *Run) dropSubtitles() {
	if r.Character.Dialogue() == layers.Interrupted {
		r.subtitles = subtitles{}
	}
}

// lengthOf returns how long a line lasts.
func lengthOf(sound *wav.Sound, timing *lips.Timing) time.Duration {
	switch {
	case sound != nil:
		return sound.Length()
	case timing != nil:
		return timing.Length()
	}
	return 0
}
