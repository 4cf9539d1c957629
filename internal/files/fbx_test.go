package files_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/internal/files"
)

func TestAnFBXFileIsRefusedWithCommandsForItsName(t *testing.T) {
	for name, paths := range map[string]string{
		"clips/Walk.FBX":  "clips/Walk.FBX clips/Walk.glb",
		"Bo's $dance.fbx": `'Bo'"'"'s $dance.fbx' 'Bo'"'"'s $dance.glb'`,
		"-a.fbx":          "./-a.fbx ./-a.glb",
		"misnamed.glb":    "misnamed.glb misnamed.glb.glb",
	} {
		folder := fstest.MapFS{name: {Data: []byte("Kaydara FBX Binary  \x00")}}
		_, err := files.Read(folder, name, files.Bytes, files.Limits{})
		assert.ErrorContains(t, err, "`assimp export "+paths+" -fglb2 -gs`")
		assert.ErrorContains(t, err, " -- "+paths+"`")
	}
}
