package render

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"
)

func TestAHeadIncludesWhatIsSkinnedToItsCrown(t *testing.T) {
	path := testassets.Path(t, "assets/mesh2motion/human-male.glb")
	model := testtools.Must(clips.Load(path, clips.Options{Meshes: true}))
	_, size := newFigure(model, nil, false).head()
	assert.InDelta(t, 0.26, size, 0.04, "a man's head, from chin to crown")
}
