package roles

import (
	"slices"
	"strings"

	"github.com/poise/poise/anim"
)

// stockNames are what exporters call an animation that nobody has named.
var stockNames = []string{
	"", "mixamocom", "mixamocomlayer", "take", "takebaselayer", "unrealtake", "unrealtakebaselayer",
	"animation", "anim", "action", "armatureaction", "scene", "default", "clip", "motion", "layer",
	"baselayer",
}

// MainClip returns the index of the clip that a file is named for, if its clips
// have no names of their own: the longest. Otherwise it returns -1.
func MainClip(all []*anim.Clip) int {
	main := -1
	for i, c := range all {
		if !slices.Contains(stockNames, strings.Join(Words(Bare(c.Name())), "")) {
			return -1
		}
		if main < 0 || c.Duration() > all[main].Duration() {
			main = i
		}
	}
	return main
}
