package layers

import "github.com/poise/poise/internal/backstage"

// Curve returns the value that the last tick's clips give the [anim.Curve] with exactly this name,
// blended as the pose is. It is 0 if none of them has the curve, and needs no pose.
func (s *Stack) Curve(name string) float32 {
	def := s.body.def
	return backstage.Of(def.rig).Curve(s.body.arbiter.Plan().Entries, name, def.body.Pelvis)
}
