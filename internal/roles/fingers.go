package roles

import (
	"regexp"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The size of a hand.
const (
	Digits   = 5 // Fingers, counted from the thumb.
	Segments = 3 // Roles in each.
)

// The digits.
const (
	thumb = iota
	indexFinger
	middleFinger
	ringFinger
	littleFinger
)

// Finger returns the role of one segment of a finger.
func Finger(side anim.Side, digit, segment int) anim.Role {
	return (anim.LeftThumbMetacarpal + anim.Role(Segments*digit+segment)).On(side)
}

var (
	digitWords = map[string]int{
		"thumb": thumb,
		"index": indexFinger, "pointer": indexFinger,
		"middle": middleFinger, "mid": middleFinger,
		"ring":   ringFinger,
		"little": littleFinger, "pinky": littleFinger, "pinkie": littleFinger, "small": littleFinger,
	}
	palmWords = []string{"metacarpal", "carpal", "meta", "palm", "in"} // The last as in "LeftInHandIndex".
	// Biped numbers its fingers from 0, and adds a digit for the later segments.
	bipedFinger = regexp.MustCompile(`(?i)[ _]finger([0-4])[0-9]?(_[0-9]+)?$`)
)

// digitOf returns the finger that a name mentions, or -1. One set of joints for
// several fingers counts as the middle one.
func digitOf(name string) int {
	words := Words(Bare(name))
	inPalm := slices.ContainsFunc(words, func(w string) bool { return slices.Contains(palmWords, w) })
	for _, word := range words {
		digit, named := digitWords[word]
		if !named {
			continue
		}
		if inPalm && digit != thumb { // Only a thumb's metacarpal has a role.
			return -1
		}
		return digit
	}

	if match := bipedFinger.FindStringSubmatch(name); match != nil && slices.Contains(words, "bip") {
		return int(match[1][0] - '0')
	}
	if slices.Contains(words, "fingers") {
		return middleFinger
	}
	return -1
}

// findFingers gives each finger's roles to the first chain below the hand that
// is named for it.
func (f *finder) findFingers(side anim.Side) {
	hand := f.found.Joint(anim.LeftHand.On(side))
	var chains [Digits][]anim.Joint
	for j := hand + 1; f.Contains(hand, j); j++ {
		digit := digitOf(f.Name(j))
		if digit < 0 && f.translates {
			digit = digitOf(mikuWords.Replace(f.Name(j)))
		}
		if digit < 0 || f.labels[j].bone == helper {
			continue
		}
		if chain := chains[digit]; chain == nil || f.Contains(chain[len(chain)-1], j) {
			chains[digit] = append(chain, j)
		}
	}

	rest := anim.NewPose(f.Skeleton)
	wrist := exact.V(rest.Position(hand))
	fromWrist := func(j anim.Joint) float64 { return exact.V(rest.Position(j)).Sub(wrist).Len() }
	for digit, chain := range chains {
		// A joint too many is the tip, unless the first lies deep in the palm.
		if digit != thumb && len(chain) > Segments && fromWrist(chain[0]) < fromWrist(chain[1])/2 {
			chain = chain[1:]
		}
		for segment, j := range chain[:min(len(chain), Segments)] {
			f.found.Set(Finger(side, digit, segment), j)
		}
	}
}
