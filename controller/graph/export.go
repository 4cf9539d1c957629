package graph

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/poise/poise/internal/files/atomicfile"
)

// Export writes the diagrams that the system file asks for under graph.export,
// making their folders, and returns the paths that it wrote. A relative one is
// taken from the system file's path, in the operating system. It refuses to write
// over the system file, a mod or the other diagram.
func (s *System) Export() (written []string, err error) {
	write := func(path string, draw func() string) error {
		if path == "" {
			return nil
		}
		if name := sameFile(path, s.inputs); name != "" {
			return fmt.Errorf("graph: graph.export would write over %s, which the graph is read from", name)
		} else if sameFile(path, written) != "" {
			return fmt.Errorf("graph: graph.export names %s for both diagrams", path)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		err := atomicfile.Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, draw())
			return err
		})
		if err == nil {
			written = append(written, path)
		}
		return err
	}
	err = errors.Join(write(s.dotPath, s.DOT), write(s.mermaidPath, s.Mermaid))
	return written, err
}

// sameFile returns the name, among some, of the regular file at a path, or "".
func sameFile(path string, names []string) string {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return ""
	}
	for _, name := range names {
		if other, err := os.Stat(name); err == nil && os.SameFile(target, other) {
			return name
		}
	}
	return ""
}
