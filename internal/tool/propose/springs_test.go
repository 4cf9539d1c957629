package propose

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/gltfdoc/springbone"
)

func TestAPonytailIsSuggestedUnlessItSwingsAlready(t *testing.T) {
	m := *poise.GuideSpec().Model
	m.Clips = m.Clips[:1]
	p, err := From([]Source{{Path: "m.glb", Model: &m}})
	require.NoError(t, err)
	assert.NotContains(t, p.Text, "chains")

	backstage.OfType((*clips.Library)(nil)).SetSprings(&m, springbone.Set{})
	p, err = From([]Source{{Path: "m.glb", Model: &m}})
	require.NoError(t, err)
	assert.Contains(t, p.Text, "\n#   presence: {springs: {chains: [ponytail1]}}\n")
}
