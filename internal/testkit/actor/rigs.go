package actor

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/motion"
)

// TryLoad reads a character file that has all but its model, which is a built-in one or one of
// the third-party rigs.
func TryLoad(t testing.TB, model, keys string) (*poise.Definition, error) {
	if poise.Builtin(model) == nil {
		model = testassets.Path(t, model)
	}
	text := fmt.Sprintf("model: %q\n%s", model, keys)
	return backstage.OfType((*poise.Definition)(nil)).LoadText("test.character.yaml", []byte(text), poise.LoadOptions{})
}

// Load is TryLoad for a file that must load.
func Load(t testing.TB, model, keys string) *poise.Definition {
	t.Helper()
	def, err := TryLoad(t, model, keys)
	require.NoError(t, err)
	return def
}

// Watch returns an observer on level ground, and has the actor tick at 240 Hz, where pops stand out.
func (a *Actor) Watch() *motion.Observer {
	a.Stepper = poise.Stepper{Rate: 240}
	return motion.New(a.Character, nil)
}

// World returns a joint's transform in the world, from the pose's matrices.
func (a *Actor) World(j anim.Joint) mgl32.Mat4 {
	return a.Root().Matrix().Mul4(a.Pose().Matrices(nil)[j])
}
