// Command tables keeps the tables in internal/snapshot/tables up to date.
//
// It finds every struct that the library reads from a snapshot. If their layouts are
// not those of the newest table, it writes the next. It refuses a change that would
// lose a field of any earlier table.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/poise/poise/internal/snapshot/layout"
	"github.com/poise/poise/internal/tool/dev/tree"
)

func main() {
	log.SetFlags(0)
	if err := write(); err != nil {
		log.Fatal(err)
	}
}

func write() error {
	present, err := presentTable()
	if err != nil {
		return err
	}
	stored, err := storedTables()
	if err != nil {
		return err
	}
	for i, older := range stored {
		if err := checkKept(older, present); err != nil {
			return fmt.Errorf("snapshots of table %d would not open whole; see docs/snapshots.md\n%w", i+1, err)
		}
	}

	if len(stored) > 0 && stored[len(stored)-1].String() == present.String() {
		return nil
	}
	path, err := tablePath(len(stored) + 1)
	if err != nil {
		return err
	}
	fmt.Println("writing", path)
	return os.WriteFile(path, []byte(present.String()), 0o644)
}

func tablePath(number int) (string, error) {
	root, err := tree.Root()
	return filepath.Join(root, "internal", "snapshot", "tables", fmt.Sprintf("%d.txt", number)), err
}

// storedTables returns the tables so far, from the first.
func storedTables() (all []layout.Table, err error) {
	for {
		path, err := tablePath(len(all) + 1)
		if err != nil {
			return nil, err
		}
		text, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			return all, nil
		}
		if err != nil {
			return nil, err
		}
		table, err := layout.ParseTable(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, table)
	}
}

// checkKept returns an error for each field of an older table that has no place now.
func checkKept(older, present layout.Table) error {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(older)) {
		if present[name] == nil {
			faults = append(faults, fmt.Errorf("%s is no longer read", name))
			continue
		}
		conversion, err := layout.Convert(older[name], present[name])
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", name, err))
			continue
		}
		for _, path := range conversion.Dropped {
			faults = append(faults, fmt.Errorf("%s: %s is gone, or has fewer items", name, path))
		}
	}
	return errors.Join(faults...)
}
