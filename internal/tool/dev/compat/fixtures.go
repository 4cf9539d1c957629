package main

import (
	"crypto/sha256"
	"os"
	"path/filepath"

	"github.com/poise/poise/internal/tool/dev/tree"
)

// fixtureFacts pins the bytes of the stored samples.
func fixtureFacts() (facts, error) {
	paths, err := tree.Files("compat/testdata", "")
	if err != nil {
		return nil, err
	}
	f := facts{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if filepath.Ext(path) != ".png" { // A failed golden check leaves one.
			f.add("%s has SHA-256 %x", filepath.ToSlash(path), sha256.Sum256(data))
		}
	}
	return f, nil
}
