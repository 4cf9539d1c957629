package lips

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/poise/poise/internal/exact"
)

// item has the keys of every format's items. Their letter case does not matter.
type item struct {
	Phoneme, Phone, Viseme *string
	Word, Text             *string
	Type, Value            *string
	Start, End             *float64
	Time, Duration         *float64

	// Azure's events, as its libraries for C#, Python and JavaScript name their fields.
	VisemeID        *float64
	AudioOffset     *float64
	SnakeVisemeID   *float64 `json:"viseme_id"`
	SnakeOffset     *float64 `json:"audio_offset"`
	PrivVisemeID    *float64
	PrivAudioOffset *float64
	PrivText        *string
}

// azurePhonemes has a phoneme that looks like each of Azure's visemes, by its id.
var azurePhonemes = strings.Fields("SIL AH AA AO EH ER IY UW OW AW OY AY HH R L S SH TH F T K P")

// azureTick is the unit of Azure's offsets.
const azureTick = 100 * time.Nanosecond

var pollyVisemes = map[string]Viseme{
	"sil": Sil, "p": PP, "B": PP, "f": FF, "T": TH, "t": DD, "k": KK, "S": CH, "J": CH, "s": SS, "l": NN, "r": RR,
	"a": AA, "@": AA, "e": E, "E": E, "i": I, "o": O, "O": O, "u": U,
}

var rhubarbShapes = map[string]Viseme{"X": Sil, "A": PP, "B": SS, "C": E, "D": AA, "E": O, "F": U, "G": FF, "H": NN}

var errNoItem = errors.New("it has no phoneme, viseme, visemeId, value or word with a time")

func (p *parser) item(at place, data []byte) error {
	var it item
	if err := decode(data, &it); err != nil {
		return at.wrap(err)
	}

	m := mark{place: at}
	var marks *[]mark
	var err error
	switch offset := cmp.Or(it.AudioOffset, it.SnakeOffset, it.PrivAudioOffset); {
	case offset != nil:
		marks, err = p.azure(&m, &it, *offset)
	case it.Type != nil && it.Value != nil && it.Time != nil:
		marks, err = p.polly(&m, &it)
	default:
		marks, err = p.span(&m, &it)
	}

	if err != nil {
		return m.wrap(err)
	}
	if marks == nil {
		return nil
	}
	return add(marks, m)
}

// timeOf converts a number of some unit. One that is far out of range stays out of range.
func timeOf(number float64, unit time.Duration) time.Duration {
	const most = float64(1000 * MaxTime)
	return time.Duration(math.Round(exact.Clamp(number*float64(unit), -most, most)))
}

func held(v Viseme) articulation { return articulation{first: v, last: v} }

// azure fills in a mark from an event for a viseme or a word, and returns the list that it is for.
func (p *parser) azure(m *mark, it *item, offset float64) (*[]mark, error) {
	m.start = timeOf(offset, azureTick)
	m.open = true

	id := cmp.Or(it.VisemeID, it.SnakeVisemeID, it.PrivVisemeID)
	text := cmp.Or(it.Text, it.PrivText)
	switch {
	case id == nil && text == nil:
		return nil, errors.New("it has an audioOffset, but no visemeId or text")
	case id == nil && strings.Contains(strings.TrimSpace(*text), " "):
		return nil, nil // The boundary of a sentence.
	case id == nil:
		m.text = *text
		return &p.words, nil
	case *id < 0 || *id >= float64(len(azurePhonemes)) || *id != math.Floor(*id):
		return nil, fmt.Errorf("the visemeId is %g: it must be a whole number from 0 to %d", *id, len(azurePhonemes)-1)
	}
	m.shape = arpabetByName[azurePhonemes[int(*id)]]
	return &p.shapes, nil
}

// polly is as azure, for a speech mark. Its start and end are places in the text, and not times.
func (p *parser) polly(m *mark, it *item) (*[]mark, error) {
	m.start = timeOf(*it.Time, time.Millisecond)
	m.open = true
	m.text = *it.Value

	switch *it.Type {
	case "sentence", "ssml":
		return nil, nil
	case "word":
		return &p.words, nil
	case "viseme":
		viseme, known := pollyVisemes[m.text]
		if !known {
			return nil, errors.New("it is not one of Polly's visemes")
		}
		m.shape = held(viseme)
		return &p.shapes, nil
	}
	return nil, fmt.Errorf("the type is %.40q: it must be viseme, word, sentence or ssml", *it.Type)
}

// span is as azure, for an item that is timed in seconds.
func (p *parser) span(m *mark, it *item) (marks *[]mark, err error) {
	marks = &p.shapes
	switch phoneme, word := cmp.Or(it.Phoneme, it.Phone), cmp.Or(it.Word, it.Text); {
	case phoneme != nil:
		m.text = *phoneme
		m.isPhoneme = true
	case it.Viseme != nil:
		var viseme Viseme
		err = viseme.UnmarshalText([]byte(*it.Viseme))
		m.shape = held(viseme)
		if err == nil {
			m.text = *it.Viseme
		}
	case it.Value != nil:
		m.text = *it.Value
		viseme, known := rhubarbShapes[m.text]
		if !known {
			err = errors.New("it is not one of Rhubarb's mouth shapes, which are A to H and X")
		}
		m.shape = held(viseme)
	case word == nil:
		err = errNoItem
	case it.Type != nil && (*it.Type == "spacing" || *it.Type == "audio_event"): // In ElevenLabs' transcripts.
		return nil, nil
	default:
		m.text = strings.TrimSpace(*word)
		marks = &p.words
	}
	if err != nil {
		return nil, err
	}

	start := cmp.Or(it.Start, it.Time)
	if start == nil {
		return nil, errors.New("it has no start")
	}
	m.start = timeOf(*start, time.Second)
	switch {
	case it.End != nil:
		m.end = timeOf(*it.End, time.Second)
	case it.Duration != nil:
		m.end = m.start + timeOf(*it.Duration, time.Second)
	default:
		m.open = true
	}
	return marks, nil
}
