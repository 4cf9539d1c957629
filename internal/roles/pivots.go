package roles

import (
	"strings"

	"github.com/poise/poise/anim"
)

// Pivot reports whether a name is that of a node which assimp makes for one part of an
// FBX joint's transform, as in "Hips_$AssimpFbx$_PreRotation".
func Pivot(name string) bool { return strings.Contains(name, "_$AssimpFbx$_") }

// AbovePivots returns what a joint hangs from: its nearest ancestor that is no pivot of
// its own, or NoJoint.
func AbovePivots(s *anim.Skeleton, j anim.Joint) anim.Joint {
	const mostPivots = 17 // As many as an FBX transform has parts.

	above := s.Parent(j)
	for n := 0; n < mostPivots && above != anim.NoJoint && Pivot(s.Name(above)); n++ {
		above = s.Parent(above)
	}
	return above
}
