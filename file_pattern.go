package poise

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/poise/poise/internal/yamlfile"
)

// expand returns the files that an entry of clips refers to, in the order of their
// names and as the file at from would give them. As in a shell, a pattern does not match
// hidden files, such as the "._" ones that macOS leaves. Nor does it match except.
func (o *LoadOptions) expand(from, ref, except string) (refs []string, isPattern bool, err error) {
	slashed := strings.ReplaceAll(ref, `\`, "/")
	wild := strings.IndexAny(slashed, "*?[")
	if wild < 0 {
		return []string{ref}, false, nil
	}

	dir, _ := path.Split(slashed[:wild])
	pattern := slashed[len(dir):]
	folder, err := o.folder(yamlfile.Beside(from, dir))
	if err != nil {
		return nil, true, err
	}
	if _, err := fs.Stat(folder, pattern); err == nil {
		return []string{ref}, false, nil // A file may be called "Walk [1].glb".
	}

	matches, err := fs.Glob(folder, pattern)
	if err != nil {
		return nil, true, fmt.Errorf("there is no file %q, and as a pattern it has a [ without its ]", ref)
	}
	for _, match := range matches {
		hidden := strings.Contains("/"+match, "/.")
		if !hidden && yamlfile.Beside(from, dir+match) != yamlfile.Beside(from, except) {
			refs = append(refs, dir+match)
		}
	}
	if refs == nil {
		return nil, true, fmt.Errorf("no file of clips matches %q: %w", ref, fs.ErrNotExist)
	}
	return refs, true, nil
}

// folder returns the files below a path.
func (o *LoadOptions) folder(dir string) (fs.FS, error) {
	if o.Files == nil {
		return os.DirFS(dir), nil
	}
	return fs.Sub(o.Files, dir)
}
