package propose

import (
	"slices"
	"strconv"
	"strings"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/roles"
)

// meaning is a tag that the words of a name suggest, and the mask that goes with it.
type meaning struct {
	words     []string
	whole     bool // Whether the name must have no other words.
	tag, mask string
}

var meanings = [...]meaning{
	{words: []string{"wave", "hello", "greet"}, tag: "greeting", mask: "upper"},
	{words: []string{"nod", "yes", "agree", "agreeing"}, tag: "yes", mask: "upper"},
	{words: []string{"head", "shake", "no", "disagree"}, whole: true, tag: "no", mask: "upper"},
	{words: []string{"shrug"}, tag: "unsure", mask: "upper"},
	{words: []string{"beat"}, whole: true, tag: "beat", mask: "arms"},
	{words: []string{"you"}, whole: true, tag: "you", mask: "arms"},
	{words: []string{"me"}, whole: true, tag: "me", mask: "arms"},
	{words: []string{"count", "counting"}, whole: true, tag: "count", mask: "arms"},
	{words: []string{"stretch", "yawn", "look", "around"}, whole: true, tag: "ambient"},
}

// sortActions makes an action of every other clip that would play as one.
func (s *sorter) sortActions() {
	s.sortHeldActions()

	plays := func(c *clip) bool { return !c.isPose() && !c.isGait() }
	for _, c := range s.unused(plays) {
		words := slices.DeleteFunc(tokens(c.described), func(w string) bool { return w == "loop" || w == "gesture" })
		if len(words) == 0 && c.described != "" {
			words = []string{c.described}
		}
		s.addAction(words, c, "", s.meaningKeys(c))
	}
}

// isPose reports whether the clip is one pose, by its length or its name.
func (c *clip) isPose() bool { return c.baked.Duration() == 0 || c.says("pose") }

// isGait reports whether the clip is a way of travelling, which as an action would slide
// or go on for ever. A feat such as "Running Jump" is not, whatever its feet do.
func (c *clip) isGait() bool {
	inPlace := c.RootMotion.Travel == [3]float32{}
	switch {
	case c.says("jump", "fall", "roll", "dodge", "slide", "flip", "dive", "vault", "attack", "hit", "kick", "punch"):
		return false
	case c.says("walk", "jog", "sprint", "strafe", "swim"):
		return inPlace || c.loops
	}
	return c.steps() && inPlace
}

// sortHeldActions makes one action of each loop that has an intro or an outro,
// such as sitting down, sitting and standing up.
func (s *sorter) sortHeldActions() {
	for _, c := range s.unused(func(c *clip) bool { return c.lasts() && !c.isEnd() }) {
		theme := c.besides("idle")
		if len(theme) == 0 || !c.loops || c.steps() {
			continue
		}

		keys := s.takeEnds(func(other *clip) bool {
			rest := other.besides(slices.Concat(introWords, outroWords, []string{"stand"})...)
			standsUp := len(rest) == 0 && c.says("sit") && other.says("stand")
			return slices.Equal(rest, theme) || standsUp
		})
		if keys == nil {
			continue
		}

		keys = append(keys, "loop: hold")
		if c.says("sit") {
			keys = append(keys, "allowOverlays: true")
		}
		s.addAction(theme, c, "holds until it is stopped", keys)
	}
}

// addAction names an action after some words, with a number if that name is taken.
func (s *sorter) addAction(words []string, c *clip, why string, keys []string) {
	name := camel(words)
	for n := 2; s.actionNames[names.Fold(name)]; n++ {
		name = camel(words) + strconv.Itoa(n)
	}
	s.actionNames[names.Fold(name)] = true

	c.used = true
	s.set.add("actions."+quote(name), c.entry(keys), why)
	s.proposal.Actions++
}

// meaningKeys returns the mask and tags of the first meaning that a clip's name has.
func (s *sorter) meaningKeys(c *clip) (keys []string) {
	if !c.stands {
		return nil
	}
	for _, m := range meanings {
		if !m.fits(c) || m.mask != "" && !s.hasMask(m.mask) {
			continue
		}
		if m.mask != "" {
			keys = append(keys, "mask: "+m.mask)
		}
		return append(keys, "tags: ["+quote(m.tag)+"]")
	}
	return nil
}

func (m meaning) fits(c *clip) bool {
	return c.says(m.words...) && (!m.whole || len(c.besides(m.words...)) == 0)
}

// tokens returns a name's words and numbers.
func tokens(name string) (all []string) {
	for _, piece := range roles.Pieces(roles.Bare(name)) {
		if words := roles.Words(piece); words != nil {
			all = append(all, words...)
		} else if digits := strings.Trim(piece, "_-.() "); digits != "" && strings.Trim(digits, "0123456789") == "" {
			all = append(all, digits)
		}
	}
	return all
}

// camel joins words as in "sitChair".
func camel(words []string) string {
	if len(words) == 0 {
		return "action"
	}
	name := words[0]
	for _, word := range words[1:] {
		letters := []rune(word)
		if len(strings.Trim(name, "0123456789")) > 0 { // The first word after any number keeps its small letter.
			word = strings.ToUpper(string(letters[0])) + string(letters[1:])
		}
		name += word
	}
	return name
}
