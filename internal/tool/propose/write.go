package propose

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/poise/poise/anim"
)

// outline is YAML in the making: a key with a value, or with more below it. The
// key "-" is an item of a list.
type outline struct {
	key, value, comment string
	children            []*outline
}

// add sets the value at a path of keys, which are separated by dots.
func (o *outline) add(path, value, comment string) {
	for key := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(o.children, func(c *outline) bool { return c.key == key })
		if i < 0 || key == "-" {
			i = len(o.children)
			o.children = append(o.children, &outline{key: key})
		}
		o = o.children[i]
	}
	o.value = value
	o.comment = comment
}

func (o *outline) write(w *strings.Builder, indent string) {
	for _, c := range o.children {
		line := c.key + ": " + c.value
		if c.key == "-" {
			line = "- " + c.value
		}
		if c.comment != "" {
			line += "  # " + c.comment
		}
		fmt.Fprintln(w, indent+strings.TrimSpace(line))
		c.write(w, indent+"  ")
	}
}

var (
	// plainText matches names and paths that YAML cannot take for anything else. One
	// that starts with digits must go on with a letter that no number has there.
	plainText = regexp.MustCompile(`^(\.\./|[\pL_/]|[0-9]+[A-Z]_|[0-9]+[f-np-w])[\pL\pN_./-]*$|^builtin:[a-z]+$`)
	keywords  = []string{"null", "true", "false"}
)

// quote returns text as YAML that reads back as that text.
func quote(text string) string {
	if plainText.MatchString(text) && !slices.Contains(keywords, strings.ToLower(text)) {
		return text
	}
	return strconv.Quote(text)
}

func flow(pairs []string) string { return "{" + strings.Join(pairs, ", ") + "}" }

// entry returns keys and values, or the value alone if there is just the first.
func entry(pairs []string) string {
	_, value, _ := strings.Cut(pairs[0], ": ")
	if len(pairs) == 1 {
		return value
	}
	return flow(pairs)
}

// entry returns what plays the clip, with any more keys.
func (c *clip) entry(keys []string) string {
	return entry(append([]string{"clip: " + c.ref}, keys...))
}

// write returns the character file.
func (s *sorter) write() string {
	var w strings.Builder
	w.WriteString("# Proposed by poise init from the clips' names and measurements. Check the\n" +
		"# guesses; poise inspect on this file shows what each feature makes of them.\nversion: 1\n")
	files := s.listFiles()
	files.write(&w, "")
	if s.creature {
		w.WriteString("legs: auto  # those that it stands on at rest\n")
	}

	if s.cuts.children != nil {
		w.WriteString("\n# New clips, each made from a span of another.\ncuts:\n")
		s.cuts.write(&w, "  ")
	}

	if s.mirrors.children != nil {
		w.WriteString("\n# New clips, each the mirror image of another.\nmirror:\n")
		s.mirrors.write(&w, "  ")
	}

	w.WriteString("\nset:\n")
	s.set.write(&w, "  ")
	s.writeConfig(&w)
	if s.body.Humanoid.Has(anim.Head) {
		w.WriteString("\npresence: {}  # gaze, blinks, expressions, lips and breath, as far as the rig allows\n")
	}

	s.suggestSprings(&w)
	s.writeNotes(&w)
	return w.String()
}

// writeConfig turns on what needs no content.
func (s *sorter) writeConfig(w *strings.Builder) {
	var config outline
	config.add("startPhase", "random", "so that a crowd is out of step")
	config.add("transitions", "inertial", "actions and idles take over at once, and the difference dies away")
	config.add("locomotion", "{lean: true}", "into turns")
	if s.creature || s.body.Humanoid.HasLegs() {
		config.add("feet", "{actions: true, stairs: true}", "pinned under actions too, and kept off the edges of steps")
	}
	if weight, talks := s.talkWeight(); talks {
		config.add("talk", fmt.Sprintf("{weight: %g}", weight), "how much of the gestures shows; lower it if they are too broad")
	}

	w.WriteString("\nconfig:\n")
	config.write(w, "  ")
}

// talkWeight returns the weight of gestures, if there are any. The mannequin's need all of
// it, or the hand of one that thinks stops short of the chin.
func (s *sorter) talkWeight() (weight float64, talks bool) {
	if slices.ContainsFunc(s.clips, func(c *clip) bool { return c.used && c.stock() && c.says("think") }) {
		return 1, true
	}
	return 0.8, slices.ContainsFunc(s.proposal.Guesses, func(g Guess) bool { return g.Path == "talk" })
}

// writeNotes ends the file with comments on what is missing and what is not used.
func (s *sorter) writeNotes(w *strings.Builder) {
	if s.proposal.Missing != nil {
		w.WriteString("\n# Missing:\n")
	}
	for _, sentence := range s.proposal.Missing {
		fmt.Fprintln(w, "#  ", sentence)
	}

	if s.proposal.Left != nil {
		w.WriteString("\n# Not used:\n")
	}
	for _, left := range s.proposal.Left {
		for _, line := range left.Lines() {
			fmt.Fprintln(w, "#  ", line)
		}
	}
}
