package roles

import "github.com/poise/poise/anim"

// Basis is what roles were inferred from.
type Basis uint8

// The bases.
const (
	NotInferred Basis = iota
	FromShape         // The skeleton's structure, symmetry and proportions.
	FromDialect       // Names of tools that [Find] does not know.
)

// Whole reports whether there are roles for hips, a head, legs, and arms down to the elbows.
func Whole(h *anim.Humanoid) bool {
	return h.HasLegs() && h.Has(anim.Head, anim.LeftUpperArm, anim.LeftLowerArm, anim.RightUpperArm, anim.RightLowerArm)
}

// Infer returns the roles of a whole body, for a skeleton in which [Find] sees none or only
// a part; or no roles. Joints for which barred is true take none; it may be nil.
//
// Shape comes first, with names as hints. Names alone serve for a rig that rests in a pose
// that is not like standing.
func Infer(s *anim.Skeleton, barred func(anim.Joint) bool) (anim.Humanoid, Basis) {
	if h := findByShape(s, barred); Whole(&h) {
		return h, FromShape
	}
	if h := findByDialect(s, barred); Whole(&h) {
		return h, FromDialect
	}
	return anim.Humanoid{}, NotInferred
}

// Changes returns the choices that make one set of roles into another.
func Changes(from, to *anim.Humanoid) (choices []Choice) {
	for _, r := range anim.Roles() {
		if from.Joint(r) != to.Joint(r) {
			choices = append(choices, Choice{Role: r, Joint: to.Joint(r)})
		}
	}
	return choices
}
