package poise

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/retarget"
	"github.com/poise/poise/internal/yamlfile"
)

// clipsFile is an entry of a character's clips.
type clipsFile struct {
	File   string `yaml:",short"`
	Prefix string
	Rename yamlfile.Value
	Roles  yamlfile.Value
}

// readClips adds a file's clips to the model, and reports whether it could.
func (r *reader) readClips(key string, entry *clipsFile, model *clips.Model) bool {
	loaded, err := r.options.model(r.path, entry.File)
	r.file.Add(key, err)
	if err != nil {
		return false
	}

	source := *loaded
	r.readRoles(entry.Roles, &source)
	more, err := clips.Retarget(&source, model)
	r.file.Add(key, adviseKeys(err))
	if err != nil {
		return false
	}

	for i, c := range more {
		name := c.Name()
		if name == "" && len(more) == 1 {
			file := path.Base(strings.ReplaceAll(entry.File, `\`, "/"))
			name = strings.TrimSuffix(file, path.Ext(file))
		}
		more[i] = c.WithName(entry.Prefix + name)
	}

	for _, pair := range entry.Rename.Pairs() {
		var name string
		pair.Value.Decode(&name)
		c, err := source.Clip(pair.Key)
		r.file.Add(pair.Value.Path(), err)
		if err == nil {
			i := slices.Index(source.Clips, c)
			more[i] = more[i].WithName(name)
		}
	}
	model.Clips = append(model.Clips, more...)
	return true
}

// readMirrors adds mirrored clips to the model, and reports whether it could.
func (r *reader) readMirrors(v yamlfile.Value, model *clips.Model) bool {
	whole := true
	for _, pair := range v.Pairs() {
		var name string
		pair.Value.Decode(&name)
		c, err := model.Clip(name)
		if slices.ContainsFunc(model.Clips, func(c *anim.Clip) bool { return c.Name() == pair.Key }) {
			err = fmt.Errorf("there is a clip %q already; the key is the new name, and its value the clip to mirror", pair.Key)
		}
		if err == nil {
			c, err = clips.Mirror(model, c, pair.Key)
		}
		r.file.Add(pair.Value.Path(), adviseKeys(err))
		if err == nil {
			model.Clips = append(model.Clips, c)
		}
		whole = whole && err == nil
	}
	return whole
}

// adviseKeys says which key sets a role that was lacking.
func adviseKeys(err error) error {
	return retarget.Advise(err, func(source bool, role anim.Role) string {
		if source {
			return fmt.Sprintf("set its roles in this entry, as in {file: FILE, roles: {%v: JOINT}}", role)
		}
		return fmt.Sprintf("set its roles beside the model key, as in roles: {%v: JOINT}", role)
	})
}
