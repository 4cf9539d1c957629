package scenario

import (
	"errors"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/yamlfile"
)

// Command gives a live character the commands of a script item, or of a list of
// them, written in YAML or JSON. This is how hosts in other languages reach every
// command. Nothing applies unless all of the text can be read.
func Command(c *poise.Character, text []byte) error {
	f, err := yamlfile.Parse("command", text)
	if err != nil {
		return err
	}
	values := []yamlfile.Value{f.Root()}
	if f.Root().IsList() {
		values = f.Root().Items()
	}
	items := make([]item, len(values))
	for i, v := range values {
		it := &items[i]
		v.Decode(it)
		it.path = v.Path()
		it.Config.Decode(new(c.Config()))
		f.Add(it.path, it.check())
		if it.At != 0 || it.timingKeys != (timingKeys{}) || it.Audio != "" || it.StopAudio || it.Host != nil || it.GroundFunc != nil || it.GroundAnswers != nil {
			f.Add(it.path, errors.New("at, beforePose, heard, refused, audio, stopAudio, host, groundFunc and groundAnswers are only for scenario files"))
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
