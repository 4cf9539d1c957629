package clips_test

import (
	"bytes"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/mannequin"
)

func TestTheManualsCharacterTakesClipsFromEachFile(t *testing.T) {
	// file has the mannequin's clips under new names, given in pairs.
	file := func(pairs ...string) *fstest.MapFile {
		m := withClips(t, mannequin.Model())
		for i := 0; i < len(pairs); i += 2 {
			m.Clips = append(m.Clips, withClips(t, mannequin.Model(), pairs[i]).Clips[0].WithName(pairs[i+1]))
		}
		m.Meshes = nil
		return &fstest.MapFile{Data: write(t, m)}
	}
	text, err := os.ReadFile("testdata/avatar.character.yaml")
	require.NoError(t, err)
	mocap := file("Nod", "Take")
	mocap.Data = bytes.Replace(mocap.Data, []byte(`"leftLowerArm"`), []byte(`"Bone.014"    `), 1)
	def, err := poise.LoadWith("c.yaml", poise.LoadOptions{Files: fstest.MapFS{
		"c.yaml": {Data: text}, "avatar.vrm": file(), "library.glb": file("Idle", "Idle", "PointLeft", "PointLeft"),
		"wave.vrma": file("Wave", ""), "Walking.glb": file("Walk", "mixamo.com"), "mocap.glb": mocap,
	}})
	require.NoError(t, err)
	for _, name := range []string{"Idle", "wave", "Walk", "mocap/Take", "stock/Talk", "PointRight"} {
		_, err := def.Model().Clip(name)
		assert.NoError(t, err)
	}
}
