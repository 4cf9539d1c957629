package poise

import (
	"errors"
	"path/filepath"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
)

// Recording is a character's inputs and tick lengths, from some moment on. While
// it runs, commands and ticks allocate.
type Recording struct {
	c       *Character
	journal journal.Journal
	seed    any // Nil if the recording begins with a snapshot.
}

// Record starts a recording, and stops any other. It fails for a character with
// layers from [Definition.NewWith], whose inputs it cannot see.
func (c *Character) Record() (*Recording, error) {
	if c.custom {
		return nil, errors.New("poise: a character with layers of your own cannot be recorded; make them features")
	}
	var now, fresh Snapshot
	if err := errors.Join(c.Save(&now), c.def.New(c.seed).Save(&fresh)); err != nil {
		return nil, err
	}

	r := &Recording{c: c, seed: c.seed}
	if c.GroundFunc() != nil {
		r.journal.Add(journal.GroundFuncCommand{GroundFunc: new(true)})
	}
	if now.Checksum() != fresh.Checksum() {
		r.journal.Add(restoreCommand{Restore: &snapshotText{saved: &now}})
		r.seed = nil
	}
	c.record(r, &r.journal)
	return r, nil
}

func (c *Character) record(r *Recording, j *journal.Journal) {
	c.recording = r
	backstage.Of(c.stack).Attach(j)
	if c.controller != nil {
		backstage.Of(c.controller).Attach(j)
	}
	if c.graph != nil {
		backstage.Of(c.graph).Attach(j)
	}
	if c.conversation != nil {
		backstage.Of(c.conversation).Attach(j)
	}
}

// Stop ends the recording. What it holds can still be read.
func (r *Recording) Stop() {
	if r.c.recording == r {
		r.c.record(nil, nil)
	}
}

// Scenario returns the recording so far as a scenario file. This release replays
// it bit for bit, and any later one makes the same calls. character is the path
// of the character's file, relative to where the scenario will be stored, or
// empty for the mannequin.
func (r *Recording) Scenario(character string) ([]byte, error) {
	return r.journal.Scenario(journal.Keys{
		"character", journal.If(character != "", filepath.ToSlash(character)),
		"seed", r.seed,
	})
}
