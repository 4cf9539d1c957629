package propose

import (
	"slices"
	"strings"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// loans lists the mannequin's clips that a humanoid gets, unless one of its own has any of
// some words. Without them it could not hold a conversation.
var loans = [...]struct{ clips, words []string }{
	{clips: []string{"Talk", "TalkOpen"}, words: []string{"talk"}},
	{clips: []string{"Listen"}, words: []string{"listen"}},
	{clips: []string{"Think"}, words: []string{"think"}},
	{clips: []string{"Beat"}, words: []string{"beat"}},
	{clips: []string{"Wave"}, words: []string{"wave", "hello", "greet"}},
	{clips: []string{"Shrug"}, words: []string{"shrug"}},
	{clips: []string{"GestureYou"}, words: []string{"you"}},
	{clips: []string{"GestureMe"}, words: []string{"me"}},
	{clips: []string{"GestureCount"}, words: []string{"count", "counting"}},
}

// borrow gives a humanoid those of the mannequin's clips that it has nothing like.
func (s *sorter) borrow(hasIdle bool) {
	const prefix = "builtin/"
	var wanted []string
	if !hasIdle {
		wanted = append(wanted, "Idle")
	}
	for _, loan := range loans {
		has := slices.ContainsFunc(s.clips, func(c *clip) bool { return c.stands && c.says(loan.words...) })
		if !has && s.model.Humanoid.Has(anim.Spine) {
			wanted = append(wanted, loan.clips...)
		}
	}
	if wanted == nil || slices.ContainsFunc(s.clips, func(c *clip) bool { return strings.HasPrefix(c.name, prefix) }) {
		return
	}

	stock := *poise.MannequinSpec().Model
	stock.Clips = slices.DeleteFunc(slices.Clone(stock.Clips), func(c *anim.Clip) bool { return !slices.Contains(wanted, c.Name()) })
	lent, err := clips.Retarget(&stock, s.model)
	if err != nil {
		return // It is no humanoid.
	}
	if slices.ContainsFunc(lent, (*anim.Clip).Borrowed) {
		s.measureAs(lent)
	}

	from := &file{Source: &Source{Path: poise.MannequinModel}, prefix: prefix}
	s.files = append(s.files, from)
	for _, baked := range lent {
		if c, err := s.describe(baked, prefix+baked.Name(), baked.Name()); err == nil {
			c.lent = true
			c.file = from
			s.clips = append(s.clips, c)
		}
	}
}
