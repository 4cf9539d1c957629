package lips

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// azureEvent is an event for a viseme or a boundary, as Azure's libraries for C#, Python
// and JavaScript name its fields.
type azureEvent struct {
	AudioOffset, VisemeID *float64
	Text                  *string
	BoundaryType          any

	SnakeOffset   *float64 `json:"audio_offset"`
	SnakeVisemeID *float64 `json:"viseme_id"`
	SnakeBoundary any      `json:"boundary_type"`

	PrivAudioOffset, PrivVisemeID *float64
	PrivText                      *string
	PrivBoundaryType              any
}

// azurePhonemes has a phoneme that looks like each of Azure's visemes, by its id.
var azurePhonemes = strings.Fields("SIL AH AA AO EH ER IY UW OW AW OY AY HH R L S SH TH F T K P")

// azureTick is the unit of Azure's offsets.
const azureTick = 100 * time.Nanosecond

// offset returns nil for an item of another format.
func (e *azureEvent) offset() *float64 {
	return cmp.Or(e.AudioOffset, e.SnakeOffset, e.PrivAudioOffset)
}

// isWord reports whether a boundary is that of a word, and not of a sentence or punctuation.
func (e *azureEvent) isWord(text string) bool {
	for _, kind := range []any{e.BoundaryType, e.SnakeBoundary, e.PrivBoundaryType} {
		switch kind := kind.(type) {
		case string:
			return strings.Contains(strings.ToLower(kind), "word")
		case float64:
			return kind == 0
		}
	}
	return !strings.Contains(strings.TrimSpace(text), " ")
}

// azure fills in a mark from an event, and returns the list that it is for, if any.
func (p *parser) azure(m *mark, e *azureEvent) (*[]mark, error) {
	m.start = timeOf(*e.offset(), azureTick)
	m.open = true
	m.inTicks = true

	id := cmp.Or(e.VisemeID, e.SnakeVisemeID, e.PrivVisemeID)
	text := cmp.Or(e.Text, e.PrivText)
	switch {
	case id == nil && text == nil:
		return nil, errors.New("it has an audioOffset, but no visemeId or text")
	case id == nil && !e.isWord(*text):
		return nil, nil
	case id == nil:
		m.text = *text
		return &p.words, nil
	case *id < 0 || *id >= float64(len(azurePhonemes)) || *id != math.Floor(*id):
		return nil, fmt.Errorf("the visemeId is %g: it must be a whole number from 0 to %d", *id, len(azurePhonemes)-1)
	}
	m.shape = arpabetByName[azurePhonemes[int(*id)]]
	return &p.shapes, nil
}

// checkTicks refuses Azure's events if they come faster than any speech, since
// programs often save their offsets as milliseconds.
func checkTicks(marks []mark) error {
	const closest = 500 * time.Microsecond
	if len(marks) < 2 || slices.ContainsFunc(marks, func(m mark) bool { return !m.inTicks }) {
		return nil
	}
	last := &marks[len(marks)-1]
	span := last.start - marks[0].start
	if span == 0 || span > closest*time.Duration(len(marks)-1) {
		return nil
	}
	return last.wrap(fmt.Errorf("it is only %g s after the first: an audioOffset counts ticks of 100 ns, "+
		"so multiply milliseconds by 10000", span.Seconds()))
}
