package propose

import (
	"fmt"
	"slices"
	"strings"
)

// Lines lists the clips, a few to a line, and then gives the reason.
func (l Left) Lines() (lines []string) {
	const perLine = 8
	for some := range slices.Chunk(l.Clips, perLine) {
		lines = append(lines, strings.Join(some, ", ")+",")
	}
	last := &lines[len(lines)-1]
	*last = strings.TrimSuffix(*last, ",") + ": " + l.Why
	return lines
}

// leave notes why a clip has no use.
func (s *sorter) leave(ref, why string) {
	all := &s.proposal.Left
	i := slices.IndexFunc(*all, func(l Left) bool { return l.Why == why })
	if i < 0 {
		i = len(*all)
		*all = append(*all, Left{Why: why})
	}
	(*all)[i].Clips = append((*all)[i].Clips, ref)
}

// explainUnused accounts for the clips that sorting has left, which are poses and gaits.
func (s *sorter) explainUnused() {
	for _, c := range s.unused(anyClip) {
		s.leave(c.ref, s.whyUnused(c))
	}
}

func (s *sorter) whyUnused(c *clip) string {
	const elsewhere = "; a profile or a controller can play it"
	speed := fmt.Sprintf(" at %.2f m/s", c.speed)
	switch {
	case c.isPose():
		return "a pose, with no motion to play"
	case c.says(changeWords...):
		return "a start, stop or turn that the set has no place for, or has another for"
	case !c.plainlyOnFoot():
		return "travel that is not walking or jogging upright" + elsewhere
	case !c.steps():
		return "named as a gait, but no loop of steps was measured in it"
	case c.heads(0):
		return "another way forwards," + speed + elsewhere
	case !s.body.Humanoid.HasLegs():
		return "steps that do not go towards +Z, which only a humanoid can use"
	}
	return "another way backwards or sideways," + speed + elsewhere
}
