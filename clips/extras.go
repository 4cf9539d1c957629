package clips

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/gltfdoc"
)

// ownExtra is the key, in an animation's extras, of what only poise has a use for.
const ownExtra = "poise"

// playingExtra is what lets a clip that was written be played as it was before.
type playingExtra struct {
	Take     bool    `json:"take,omitempty"`
	Follows  *int    `json:"follows,omitempty"` // The node that the root follows.
	Axes     *string `json:"axes,omitempty"`    // Of axisNames, with spaces between.
	Borrowed bool    `json:"borrowed,omitempty"`
}

// axisNames are in the order of the bits of [anim.Axes].
var axisNames = []string{"x", "y", "z", "yaw"}

// extrasOf returns an animation's extras, or nil if it needs none.
func extrasOf(s *anim.Skeleton, a *anim.Animation) any {
	extras := markerExtras(a)
	if playing := playingOf(s, a); playing != (playingExtra{}) {
		extras[ownExtra] = playing
	}
	if len(a.Curves) > 0 {
		extras[curvesKey] = curvesExtraOf(a.Curves)
	}
	if len(extras) == 0 {
		return nil
	}
	return extras
}

func playingOf(s *anim.Skeleton, a *anim.Animation) playingExtra {
	rooting := a.Rooting
	playing := playingExtra{Take: rooting.Take, Borrowed: a.Borrowed}
	if rooting.Follows && rooting.Joint >= 0 && int(rooting.Joint) < s.Len() {
		playing.Follows = new(s.Node(rooting.Joint))
	}

	if rooting.Axes != 0 {
		var axes []string
		for bit, name := range axisNames {
			if rooting.Axes&(1<<bit) != 0 {
				axes = append(axes, name)
			}
		}
		playing.Axes = new(strings.Join(axes, " "))
	}
	return playing
}

// readPlaying takes what extrasOf wrote. As with markers, what does not fit only warns.
func readPlaying(v *gltfdoc.Value, s *anim.Skeleton, a *anim.Animation) {
	extras, _ := v.Get("extras").Raw().(map[string]any)
	raw, present := extras[ownExtra]
	if !present {
		return
	}

	var playing playingExtra
	text, err := json.Marshal(raw)
	if err == nil {
		err = json.Unmarshal(text, &playing)
	}
	if err == nil {
		a.Rooting, err = playing.rooting(s)
	}
	if err != nil {
		v.Get("extras").Get(ownExtra).Warn("%v; it is skipped", errNotPlaying)
		return
	}
	a.Borrowed = playing.Borrowed
}

var errNotPlaying = errors.New(`expected booleans for take and borrowed, a node for follows, and axes such as "x z yaw"`)

func (p *playingExtra) rooting(s *anim.Skeleton) (anim.Rooting, error) {
	rooting := anim.Rooting{Take: p.Take}
	if p.Follows != nil {
		if *p.Follows < 0 || *p.Follows >= s.Len() {
			return anim.Rooting{}, errNotPlaying
		}
		rooting.Follows = true
		rooting.Joint = s.Joint(*p.Follows)
	}

	if p.Axes != nil {
		rooting.Axes = anim.AxisNone
		for name := range strings.FieldsSeq(*p.Axes) {
			bit := slices.Index(axisNames, name)
			if bit < 0 {
				return anim.Rooting{}, errNotPlaying
			}
			rooting.Axes |= 1 << bit
		}
	}
	return rooting, nil
}
