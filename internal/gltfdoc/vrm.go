package gltfdoc

import "strings"

// NeedVRMVersion fails unless the value is the specVersion 1.0 of one of VRM's
// extensions, or a draft of that such as "1.0-beta".
func (v *Value) NeedVRMVersion() {
	if version, _, _ := strings.Cut(v.Need().Text(), "-"); version != "1.0" {
		v.Fail("version %.40q is not supported; only 1.0 is", v.Text())
	}
}

// Clamped returns a number, or if the value is absent, another. One that is out of a
// range gets a warning, and is brought into it.
func (v *Value) Clamped(absent, least, most float32) float64 {
	x := v.FloatOr(absent)
	within := min(max(x, least), most)
	if within != x {
		v.Warn("%g is out of range; %g is used", x, within)
	}
	return float64(within)
}
