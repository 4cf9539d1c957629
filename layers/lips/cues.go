package lips

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
)

func englishWords() map[string][]string {
	return map[string][]string{
		"greeting": strings.Fields("hello hi hey welcome greetings goodbye bye farewell"),
		"yes":      strings.Fields("yes yeah yep certainly absolutely exactly indeed agreed"),
		"no":       strings.Fields("no nope never nothing nobody"),
		"unsure":   strings.Fields("maybe perhaps possibly unsure dunno somehow"),
		"me":       strings.Fields("i i'm i've i'll i'd me my mine myself"),
		"you":      strings.Fields("you you're you've you'll you'd your yours yourself"),
		"count":    strings.Fields("first firstly secondly third thirdly two three four five"),
	}
}

// vocabulary is the words that cue gestures.
type vocabulary struct {
	tags  []string
	tagOf map[string]uint16 // By bare word.
}

const mostTags = 1000

func (v *vocabulary) learn(words map[string][]string) error {
	if len(words) > mostTags {
		return fmt.Errorf("words: there are %d tags, and the limit is %d", len(words), mostTags)
	}
	v.tags = slices.Sorted(maps.Keys(words))
	v.tagOf = map[string]uint16{}
	for i, tag := range v.tags {
		for _, word := range words[tag] {
			key := bare(word)
			if key == "" || strings.ContainsFunc(key, unicode.IsSpace) || len(key) > longestWord {
				return fmt.Errorf("words.%s: %.40q is not one word of up to %d bytes", tag, word, longestWord)
			}
			if other, taken := v.tagOf[key]; taken && int(other) != i {
				return fmt.Errorf("words.%s: %.40q also cues %q: give that tag its words without it", tag, word, v.tags[other])
			}
			v.tagOf[key] = uint16(i)
		}
	}
	return nil
}

// find returns a word's tag, and does not allocate.
func (v *vocabulary) find(word string) (tag uint16, found bool) {
	if len(word) > 2*longestWord {
		return 0, false
	}
	var scratch [4 * longestWord]byte
	tag, found = v.tagOf[string(appendBare(scratch[:0], word))]
	return tag, found
}

func bare(word string) string { return string(appendBare(nil, word)) }

// appendBare appends a word in small letters, without the punctuation around it.
func appendBare(dst []byte, word string) []byte {
	isOutside := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
	for _, r := range strings.TrimFunc(word, isOutside) {
		if r == '’' {
			r = '\''
		}
		dst = utf8.AppendRune(dst, unicode.ToLower(r))
	}
	return dst
}

const (
	// cueRoom is how many cues can wait.
	cueRoom = 16
	// lateCue is how long after the start of its word a gesture may still begin.
	lateCue = 250 * time.Millisecond
)

// cues are the gestures that are waiting for their words.
type cues struct {
	count   uint8
	latest  time.Duration // The start of the last word that was offered.
	fired   time.Duration // Just after the start of the last word whose cue came due.
	waiting [cueRoom]cue
}

type cue struct {
	word  time.Duration // When its word starts,
	begin time.Duration // and when the gesture must, for its stroke to land there.
	tag   uint16
}

func (c *cues) add(s *layers.Step, word Word, v *vocabulary) {
	c.latest = max(c.latest, word.Start)
	tag, found := v.find(word.Text)
	switch {
	case !found:
	case c.count == cueRoom:
		drop(s, v.tags[tag], "full")
	default:
		c.waiting[c.count] = cue{word: word.Start, tag: tag}
		c.count++
	}
}

func drop(s *layers.Step, tag, why string) {
	s.Emit(layers.Event{Type: layers.EventCueDropped, Port: layers.PortBeat, Name: tag, Detail: why})
}

// aim works out when the first cue must begin. That depends on which gesture would be drawn.
func (c *cues) aim(s *layers.Step, tags []string) {
	if first := &c.waiting[0]; c.count > 0 && int(first.tag) < len(tags) {
		first.begin = first.word - backstage.Of(s).Stroke(tags[first.tag])
	}
}

func (c *cues) due() time.Duration {
	if c.count == 0 {
		return layers.Never
	}
	return c.waiting[0].begin
}

// fire begins the gestures whose time has come.
func (c *cues) fire(s *layers.Step, playhead time.Duration, tags []string) {
	for c.aim(s, tags); c.due() <= playhead; c.aim(s, tags) {
		first := c.waiting[0]
		c.count = uint8(len(slices.Delete(c.waiting[:c.count], 0, 1)))
		c.fired = first.word + 1
		switch {
		case int(first.tag) >= len(tags): // A snapshot from before the words were changed.
		case playhead > first.word+lateCue:
			drop(s, tags[first.tag], "late")
		default:
			backstage.Of(s).Stack().Cue(tags[first.tag])
		}
	}
}
