package clips

import (
	"errors"
	"fmt"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/retarget"
	"github.com/poise/poise/internal/roles"
)

// Retarget returns one model's clips, in order, baked for another. They keep
// their names, durations and markers, and cost no more to play than any clip.
//
// On a copy of the same skeleton, joints are matched by name, ignoring prefixes
// such as "mixamorig:". Between different humanoids they are matched by role:
// both then need hips, a head, two joints of each arm and three of each leg. The
// target keeps its bone lengths, travel is scaled by leg length, and feet stay on the
// ground. Morph targets are matched by name, and a VRMA file's expressions drive
// those that a VRM avatar binds to them.
//
// Where that needs roles that a model lacks, they are those of [Model.InferRoles].
//
// To convert only some clips, or to correct roles, change a copy of the model.
func Retarget(from, onto *Model) ([]*anim.Clip, error) {
	if from == nil || from.Skeleton == nil || onto == nil || onto.Skeleton == nil {
		return nil, errors.New("retargeting needs two models with skeletons")
	}

	converted, err := retargetAll(from, onto)
	if retarget.LacksRoles(err) {
		return retargetAll(from.InferRoles(), onto.InferRoles())
	}
	return converted, err
}

func retargetAll(from, onto *Model) ([]*anim.Clip, error) {
	r := retarget.New(from.rig(), onto.rig())
	out := make([]*anim.Clip, len(from.Clips))
	for i, c := range from.Clips {
		if err := from.owns(c); err != nil {
			return nil, err
		}
		c, err := from.grounded(c)
		if err != nil {
			return nil, err
		}
		converted, err := r.Clip(c)
		if err != nil {
			return nil, advise(err)
		}
		rooting := c.Rooting()
		rooting.Follows = rooting.Follows && from.Skeleton == onto.Skeleton // The joint is the other rig's.
		if out[i], err = converted.WithRooting(rooting).WithCurves(from.Clips[i].Curves()...); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// Mirror returns a humanoid's clip with left and right exchanged, under a new
// name. Root motion is mirrored too, and markers and morph targets whose names
// have a side change it: "footL" becomes "footR".
func Mirror(m *Model, c *anim.Clip, name string) (*anim.Clip, error) {
	if m == nil || m.Skeleton == nil {
		return nil, errors.New("mirroring needs a model with a skeleton")
	}
	if err := m.owns(c); err != nil {
		return nil, err
	}
	mirrored, err := retarget.Mirror(m.InferRoles().rig(), c, name)
	if err != nil {
		return nil, advise(err)
	}
	return mirrored.WithRooting(c.Rooting()).WithCurves(c.Curves()...)
}

// grounded recentres a take, since retargeting needs its floor to be at zero.
func (m *Model) grounded(c *anim.Clip) (*anim.Clip, error) {
	if !c.Rooting().Take || c.Additive() {
		return c, nil
	}
	return measure.NewBody(m.Skeleton, m.Humanoid).Recentre(c)
}

func (m *Model) rig() *retarget.Rig {
	// Roles that were set by hand have always been retargeted without the meshes' bounds.
	var boxes []retarget.Box
	if m.found.HasLegs() || m.inferred != roles.NotInferred {
		boxes = m.boxes
	}
	return &retarget.Rig{
		Skeleton:    m.Skeleton,
		Humanoid:    m.Humanoid,
		Skins:       m.Skins,
		Boxes:       boxes,
		Expressions: m.expressions,
	}
}

// advise says how to mend an error that is about missing roles. Users of every language read it.
func advise(err error) error {
	return retarget.Advise(err, func(_ bool, role anim.Role) string {
		return fmt.Sprintf("a humanoid needs its roles set, starting with %v, as a character file's key roles does", role)
	})
}
