package lips

import (
	"time"

	"github.com/poise/poise/feature"
	"github.com/poise/poise/layers"
)

// feedAhead is how far past the playhead a character is given its timing, if it has room.
const feedAhead = 10 * time.Second

// feed gives the character the timing that it lacks. It goes by what the character has,
// and not by what it was given, so that it also refills one that has been restored.
func (s *Speech) feed(character layers.Stacked, st *state) error {
	s.next.Shapes = s.next.Shapes[:0]
	s.next.Words = s.next.Words[:0]
	horizon := st.playhead + feedAhead
	cueRoomLeft := cueRoom - int(st.cues.count)

	for _, l := range s.arrange() {
		if l.start > horizon {
			break
		}
		end := layers.Never
		if l.ended {
			end = l.start + l.length
		}

		for _, shape := range l.shapesAfter(st.track.latest-l.start, st.playhead-l.start) {
			shape.Start += l.start
			shape.End = min(shape.End+l.start, end)
			if shape.Start >= min(end, horizon) || len(s.next.Shapes) == st.track.room() {
				break
			}
			s.next.Shapes = append(s.next.Shapes, shape)
		}
		for _, word := range l.wordsAfter(st.cues.latest-l.start, l.ended) {
			word.Start += l.start
			word.End += l.start
			if word.Start >= min(end, horizon) || len(s.next.Words) == cueRoomLeft {
				break
			}
			s.next.Words = append(s.next.Words, word)
		}
	}

	if len(s.next.Shapes) == 0 && len(s.next.Words) == 0 {
		return nil
	}
	return feature.Give(character, timingCommand{SpeechTiming: s.next})
}
