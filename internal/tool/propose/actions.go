package propose

import (
	"slices"
	"strconv"
	"strings"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/roles"
)

// meanings are the tags that the words of a name suggest. Those marked whole
// count only as the whole name.
var meanings = [...]struct {
	words     []string
	whole     bool
	tag, mask string
}{
	{words: []string{"wave", "hello", "greet"}, whole: false, tag: "greeting", mask: "upper"},
	{words: []string{"nod", "yes", "agree", "agreeing"}, whole: false, tag: "yes", mask: "upper"},
	{words: []string{"head", "shake", "no", "disagree"}, whole: true, tag: "no", mask: "upper"},
	{words: []string{"shrug"}, whole: false, tag: "unsure", mask: "upper"},
	{words: []string{"beat"}, whole: true, tag: "beat", mask: "arms"},
	{words: []string{"you"}, whole: true, tag: "you", mask: "arms"},
	{words: []string{"me"}, whole: true, tag: "me", mask: "arms"},
	{words: []string{"count", "counting"}, whole: true, tag: "count", mask: "arms"},
	{words: []string{"stretch", "yawn", "look", "around"}, whole: true, tag: "ambient", mask: ""},
}

// sortActions makes an action of every other clip, but for poses and for loops
// of steps, which would slide.
func (s *sorter) sortActions() {
	taken := map[string]bool{}
	add := func(words []string, c *clip, why string, keys []string) {
		name := camel(words)
		for n := 2; taken[names.Fold(name)]; n++ {
			name = camel(words) + strconv.Itoa(n)
		}
		c.used, taken[names.Fold(name)] = true, true
		s.set.add("actions."+quote(name), entry(append([]string{"clip: " + c.ref}, keys...)), why)
		s.proposal.Actions++
	}
	for _, c := range s.unused(func(c *clip) bool { return c.lasts() && !c.says(introWords...) && !c.says(outroWords...) }) {
		theme := c.besides("idle")
		belongs := func(other *clip) bool {
			rest := other.besides(slices.Concat(introWords, outroWords, []string{"stand"})...)
			return slices.Equal(rest, theme) || len(rest) == 0 && c.says("sit") && other.says("stand")
		}
		if len(theme) == 0 || !c.loops || c.steps() {
			continue
		}
		if keys := s.takeEnds(belongs); keys != nil {
			keys = append(keys, "loop: hold")
			if c.says("sit") {
				keys = append(keys, "allowOverlays: true")
			}
			add(theme, c, "holds until it is stopped", keys)
		}
	}
	for _, c := range s.unused(func(c *clip) bool {
		gait := c.says("walk", "jog", "sprint", "strafe", "swim") || c.steps() && c.RootMotion.Travel == [3]float32{}
		return c.baked.Duration() > 0 && !c.says("pose") && !gait
	}) {
		add(slices.DeleteFunc(tokens(c.described), func(w string) bool { return w == "loop" || w == "gesture" }), c, "", s.meaning(c))
	}
}

func (s *sorter) meaning(c *clip) (keys []string) {
	for _, m := range meanings {
		if !c.stands || !c.says(m.words...) || m.whole && len(c.besides(m.words...)) > 0 || m.mask != "" && !s.hasMask(m.mask) {
			continue
		}
		if m.mask != "" {
			keys = append(keys, "mask: "+m.mask)
		}
		return append(keys, "tags: ["+quote(m.tag)+"]")
	}
	return nil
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
		if len(strings.Trim(name, "0123456789")) > 0 {
			word = strings.ToUpper(string(letters[0])) + string(letters[1:])
		}
		name += word
	}
	return name
}
