package scenario

import (
	"errors"
	"slices"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/yamlfile"
)

var errOnlyInFiles = errors.New("at, beforePose, heard, refused, say, audio, stopAudio, host, groundFunc and groundAnswers are only for scenario files")

// Command gives a live character the commands of a script item, or of a list of
// them, written in YAML or JSON. This is how hosts in other languages reach every
// command. Nothing applies unless all of the text can be read.
func Command(c *poise.Character, text []byte) error {
	f, err := yamlfile.Parse("command", text)
	if err != nil {
		return err
	}
	return giveCommands(c, f)
}

// CommandJSON is [Command] for a host that writes only JSON, and so need not link the parser of YAML.
func CommandJSON(c *poise.Character, text []byte) error {
	f, err := yamlfile.ParseJSON("command", text)
	if err != nil {
		return err
	}
	return giveCommands(c, f)
}

func giveCommands(c *poise.Character, f *yamlfile.File) error {
	words, err := vocabularyOf(c.Definition())
	if err != nil {
		return err
	}
	values := []yamlfile.Value{f.Root()}
	if f.Root().IsList() {
		values = f.Root().Items()
	}

	items := make([]item, len(values))
	forRun := func(c command.Command[*Run]) bool { return c.Part == runPart }
	for i, v := range values {
		items[i] = readItem(words, v)
		if items[i].Timing != (journal.Timing{}) || slices.ContainsFunc(items[i].commands, forRun) {
			v.Add(errOnlyInFiles)
		}
	}
	if err := f.Err(); err != nil {
		return err
	}

	r := Run{Scenario: &Scenario{Definition: c.Definition(), source: f}, Character: c, live: true}
	for i := range items {
		if err := r.applyLocated(&items[i]); err != nil {
			return err
		}
	}
	return nil
}
