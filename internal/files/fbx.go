package files

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// blenderScript converts the file that is its last argument but one into the last. It
// empties the scene of Blender's cube, and keeps the clips from starting a frame late.
const blenderScript = "import bpy, sys; bpy.ops.wm.read_factory_settings(use_empty=True); " +
	"bpy.ops.import_scene.fbx(filepath=sys.argv[-2], anim_offset=0); " +
	"bpy.ops.export_scene.gltf(filepath=sys.argv[-1])"

// fbxError refuses an FBX file, with the commands that convert it.
type fbxError struct {
	name string // Empty if it is not known.
}

func (e *fbxError) Error() string {
	in := "model.fbx"
	if e.name != "" {
		in = e.name
	}
	if strings.HasPrefix(in, "-") {
		in = "./" + in
	}

	// An FBX file may have been given the name of a GLB, and must not be written over.
	out := in + ".glb"
	if extension := filepath.Ext(in); strings.EqualFold(extension, ".fbx") {
		out = strings.TrimSuffix(in, extension) + ".glb"
	}

	paths := shellWord(in) + " " + shellWord(out)
	assimp := fmt.Sprintf("assimp export %s -fglb2 -gs", paths) // The last flag converts to metres.
	blender := fmt.Sprintf("blender -b --python-exit-code 1 --python-expr %q -- %s", blenderScript, paths)
	return fmt.Sprintf("this is an FBX file, which poise does not read; convert it with `%s` or with `%s`", assimp, blender)
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:+-]+$`)

// shellWord quotes a name, if it needs that to be one word of a POSIX shell.
func shellWord(name string) string {
	if plainWord.MatchString(name) {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'"'"'`) + "'"
}
