package roles

import "github.com/poise/poise/anim"

// Face lists the roles that hang from the head.
var Face = [...]anim.Role{anim.LeftEye, anim.RightEye, anim.Jaw}

// OfFace reports whether a role is one of [Face].
func OfFace(r anim.Role) bool { return r >= anim.LeftEye && r <= anim.Jaw }

// findFace gives the jaw's and the eyes' roles to joints below the head that are named for them.
func (f *finder) findFace() {
	skull := f.found.Joint(anim.Head)
	set := func(r anim.Role, side anim.Side, b bone) {
		// Other words make it something else, as in "UpperJaw" or "brow_eye.L".
		if j := f.descendant(skull, side, b); j != anim.NoJoint && f.labels[j].doubt == 0 {
			f.found.Set(r, j)
		}
	}
	set(anim.LeftEye, anim.Left, eye)
	set(anim.RightEye, anim.Right, eye)
	set(anim.Jaw, anim.Left, jaw)
}
