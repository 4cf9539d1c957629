// Command parity writes docs/parity.md: for all that Go can command or ask of a character,
// how each other host does it.
//
// The Go side comes from the packages themselves. Each file in the folder hosts gives one
// host's side, a line for each Go name: that name, and then the host's names or, after
// "key:", the key of a command in text. It is an error for a line to be missing, or to
// name what Go or the host lacks.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/poise/poise/internal/tool/dev/tree"
)

const pagePath = "docs/parity.md"

func main() {
	log.SetFlags(0)
	if err := write(); err != nil {
		log.Fatal(err)
	}
}

func write() error {
	root, err := tree.Root()
	if err != nil {
		return err
	}
	page, err := generate(os.DirFS(root))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, pagePath), page, 0o644)
}
