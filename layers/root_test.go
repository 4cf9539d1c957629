package layers_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/layers"
)

func TestToModelUndoesTheRootsMatrix(t *testing.T) {
	root := layers.Root{Position: mgl32.Vec3{1, 2, 3}, Yaw: 0.7, Scale: 2}
	model := mgl32.Vec3{0.5, 1.5, -2}
	got := root.ToModel(mgl32.TransformCoordinate(model, root.Matrix()))
	assert.InDeltaSlice(t, model[:], got[:], 1e-5)
}
