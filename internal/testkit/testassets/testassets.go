// Package testassets finds the real rigs and reference poses that tests use.
// They are other people's work, so they live beside the repository, not in it.
package testassets

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Files that several packages test on.
const (
	Quaternius = "assets/quaternius/AnimationLibrary_Godot_Standard.gltf"
	Knight     = "assets/kaykit/Knight.glb"
	Fox        = "assets/mesh2motion/fox-animations.glb"
)

// Path returns the path of a file in the folder "shared" beside the repository.
// If the file is absent it skips the test, or fails it where the environment
// variable POISE_REQUIRE_ASSETS is set.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "..", "..", "..", "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("POISE_REQUIRE_ASSETS") != "" {
			t.Fatalf("POISE_REQUIRE_ASSETS is set, but: %v", err)
		}
		t.Skipf("needs %s from the folder of third-party rigs beside the repository", name)
	}
	return path
}
