package springs_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/constraints"
	"github.com/poise/poise/layers/springs"
)

// hanging returns a model of a rope beside a post, after replacing some pairs of texts in its file.
func hanging(t testing.TB, replacements ...string) *clips.Model {
	t.Helper()
	text, err := os.ReadFile("testdata/hanging.gltf")
	require.NoError(t, err)
	m, err := clips.Decode([]byte(strings.NewReplacer(replacements...).Replace(string(text))), clips.Options{})
	require.NoError(t, err)
	return m
}

// standing defines a character that stays in its model's rest pose.
func standing(m *clips.Model, config springs.Config) (*poise.Definition, error) {
	rest, err := anim.Bake(m.Skeleton, anim.Animation{Name: "(rest)"})
	if err != nil {
		return nil, err
	}
	return poise.Define(poise.Spec{
		Model:    m,
		Clips:    []*anim.Clip{rest},
		Set:      &layers.Set{Idle: []layers.Variant{{Clip: "(rest)"}}},
		Features: []*feature.Feature{constraints.New(), springs.New(config)},
	})
}

// guide returns the guide with no feature but its springs.
func guide(t testing.TB) *poise.Definition {
	t.Helper()
	spec := poise.GuideSpec()
	spec.Features = []*feature.Feature{springs.New(springs.DefaultConfig())}
	def, err := poise.Define(spec)
	require.NoError(t, err)
	return def
}

// scene is a character with its presenter.
type scene struct {
	*poise.Character
	t         testing.TB
	presenter *poise.Presenter
}

func newScene(t testing.TB, def *poise.Definition) *scene {
	c := def.New(1)
	s := &scene{Character: c, t: t, presenter: poise.NewPresenter(c)}
	s.presenter.Pose()
	return s
}

func standingScene(t testing.TB, m *clips.Model, config springs.Config) *scene {
	t.Helper()
	def, err := standing(m, config)
	require.NoError(t, err)
	return newScene(t, def)
}

const frame = time.Second / 60

// slide moves the root at a velocity for some frames, and calls each after every one, if it is given.
func (s *scene) slide(velocity mgl32.Vec3, frames int, each ...func()) {
	for range frames {
		root := s.Root()
		require.NoError(s.t, s.SetRoot(root.Position.Add(velocity.Mul(1.0/60)), root.Yaw))
		require.NoError(s.t, s.Tick(frame))
		s.presenter.Pose()
		for _, call := range each {
			call()
		}
	}
}

func (s *scene) joint(name string) anim.Joint {
	j, err := s.Definition().Rig().Skeleton().Find(name)
	require.NoError(s.t, err)
	return j
}

// shown returns where a joint is drawn, in model space.
func (s *scene) shown(name string) exact.Vec {
	return exact.V(s.presenter.Pose().Position(s.joint(name)))
}

// swing returns how far a joint is drawn from where the pose has it.
func (s *scene) swing(name string) float64 {
	return s.shown(name).Sub(exact.V(s.Pose().Position(s.joint(name)))).Len()
}
