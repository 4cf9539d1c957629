package propose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/roles"
)

var swingingWords = []string{"tail", "ponytail", "pigtail", "twintail", "braid", "hair"}

// suggestSprings writes a comment with the chains that are named like a tail or hair, for a
// model with no springs of its own. They are left off, since a name does not say that one is loose.
func (s *sorter) suggestSprings(w *strings.Builder) {
	if backstage.Of(s.library).Springs().Springs != nil {
		return
	}

	skeleton := s.model.Skeleton
	var roots []string
	last := anim.NoJoint
	for j := range anim.Joint(skeleton.Len()) {
		inLast := last != anim.NoJoint && skeleton.Contains(last, j)
		isChain := skeleton.Contains(j, j+1)
		if !inLast && isChain && namedToSwing(skeleton.Name(j)) {
			roots = append(roots, quote(roles.Reference(skeleton, j)))
			last = j
		}
	}

	if roots != nil {
		w.WriteString("\n# Some joints are named like a tail or hair. To swing them, give presence these keys:\n")
		fmt.Fprintf(w, "#   presence: {springs: {chains: [%s]}}\n", strings.Join(roots, ", "))
	}
}

func namedToSwing(name string) bool {
	return slices.ContainsFunc(roles.Words(name), func(word string) bool { return slices.Contains(swingingWords, word) })
}
