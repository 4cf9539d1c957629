package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/tool/propose"
)

func (a *app) initialize() *cobra.Command {
	var output string
	var modelRoles, clipRoles []string
	c := command("init MODEL [CLIPS...] -o FILE", "Propose a character file from clip names and measurements", 1, func(args []string) error {
		if old, err := a.readReplaced(output); err != nil {
			return err
		} else if files.IsModel(old) {
			return misusef("%s is a model; -o names the character file to write, such as guide.character.yaml", output)
		}
		proposal, err := a.propose(args, filepath.Dir(output), modelRoles, clipRoles)
		if err != nil {
			return err
		}
		if err := writeFile(output, func(w io.Writer) error { _, err := io.WriteString(w, proposal.Text); return err }); err != nil {
			return err
		}
		return table(a.out, func(w io.Writer) {
			for _, g := range proposal.Guesses {
				fmt.Fprintf(w, "%s\t%s\t%s\n", g.Slot, g.Clip, g.Why)
			}
			fmt.Fprintf(w, "actions\t%d more\n\n", proposal.Actions)
			for _, sentence := range proposal.Missing {
				fmt.Fprintln(w, sentence)
			}
			fmt.Fprintln(w, "Wrote", output)
		})
	})
	c.Args = cobra.MinimumNArgs(1)
	c.Flags().StringVarP(&output, "output", "o", "", "the `file` to write")
	c.Flags().StringSliceVar(&modelRoles, "roles", nil, "`role=joint` pairs for the model")
	c.Flags().StringSliceVar(&clipRoles, "clip-roles", nil, "`role=joint` pairs for the rig of the files of clips")
	return withRequired(c, "output")
}

// readReplaced returns what an output would replace, which is nothing for a device
// or a pipe. A file that poise cannot read, such as an FBX, is none of its own.
func (a *app) readReplaced(path string) (data []byte, err error) {
	if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() {
		if data, err = files.Read(nil, path, files.Bytes, files.LimitsOf(a.model.Limits)); err != nil {
			err = fmt.Errorf("the output was not replaced: %w", err)
		}
	}
	return data, err
}

// propose sorts the clips of a model and of more files, for a character file in a folder.
func (a *app) propose(paths []string, folder string, modelRoles, clipRoles []string) (*propose.Proposal, error) {
	sources := make([]propose.Source, len(paths))
	for i, path := range paths {
		flag := "--clip-roles"
		roles := clipRoles
		if i == 0 {
			flag = "--roles"
			roles = modelRoles
		}
		model, err := a.loadWithRoles(path, flag, roles)
		if err != nil {
			return nil, err
		}
		sources[i] = propose.Source{Path: pathFrom(folder, path), Roles: roles, Model: model}
	}
	proposal, err := propose.From(sources)
	return proposal, adviseFlags(err, "--clip-roles", "--roles")
}

// pathFrom returns a model's path as a file in a folder must give it: relative,
// unless it was given whole and is shorter so, or a link makes ".." misleading.
func pathFrom(folder, path string) string {
	if path == poise.MannequinModel {
		return path
	}
	resolve := func(dir string) string {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dir = resolved
		}
		if absolute, err := filepath.Abs(dir); err == nil {
			dir = absolute
		}
		return dir
	}
	dir, name := filepath.Split(path)
	whole := filepath.Join(resolve(dir+"."), name)
	relative, err := filepath.Rel(resolve(folder), whole)
	if err != nil || len(relative) > len(whole) && filepath.IsAbs(path) {
		return filepath.ToSlash(whole)
	}
	if !sameFile(filepath.Join(folder, relative), whole) {
		return filepath.ToSlash(whole)
	}
	return filepath.ToSlash(relative)
}
