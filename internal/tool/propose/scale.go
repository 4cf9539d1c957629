package propose

import (
	"fmt"
	"math"

	"github.com/poise/poise/internal/measure"
)

// units are those that models are found in by mistake.
var units = [...]struct {
	name      string
	metres    float64
	forAnyRig bool // Otherwise it takes the known size of a person to be sure of it.
}{
	{name: "the model is in millimetres", metres: 0.001, forAnyRig: true},
	{name: "the model is in centimetres", metres: 0.01, forAnyRig: true},
	{name: "the model is in decimetres", metres: 0.1},
	{name: "the model has been shrunk to a hundredth", metres: 100},
	{name: "the model has been shrunk to a thousandth", metres: 1000},
}

// findScale brings a rig that is plainly not in metres to about the size of a person.
// One that might be a dragon or a beetle is left alone, with a word of advice.
func (s *sorter) findScale() error {
	const person = 2.2 // Metres across the box round a T-pose.
	size := measure.NewBody(s.model.Skeleton, s.model.Humanoid).Size()
	humanoid := s.model.Humanoid.HasLegs()
	s.scale = 1
	s.scaled = s.model
	if size == 0 || size >= 0.1 && size <= 10 {
		return nil
	}
	if !humanoid && size < 50 {
		s.lack(fmt.Sprintf("The rig is %.3g units across. If those are not metres, set scale: speeds and distances assume so.", size))
		return nil
	}

	leastMisfit := math.Inf(1)
	for _, unit := range units {
		ratio := size * unit.metres / person
		if misfit := max(ratio, 1/ratio); misfit < leastMisfit && (humanoid || unit.forAnyRig) {
			leastMisfit = misfit
			s.scale = unit.metres
			s.unit = fmt.Sprintf("%s: its rig is %.3g units across", unit.name, size)
		}
	}

	scaled := *s.model
	s.scaled = &scaled
	var err error
	scaled.Skeleton, err = s.model.Skeleton.Scaled(s.scale)
	return err
}
