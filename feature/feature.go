package feature

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

// Spec describes a feature whose config is a C and whose layers are of type L.
type Spec[C any, L layers.Layer] struct {
	_ [0]func()

	// Name is the feature's key in character files and traces. Put a dot in the
	// names and command keys of your own features, as in "game.lean". Ours never
	// have one, so a later release cannot clash with you.
	Name string

	// Group, if set, is a key of character files that the feature's own lies under.
	// Giving that key turns on all the features of the group, and off turns them all off.
	Group string

	// Face says that the feature moves the face. A character with such a feature has any
	// roles for the eyes and jaw, and its actions take only the morph targets that they move.
	Face bool

	// Config is a struct of tuning. A character file's keys are read over it. Its
	// fields are as those of a command; see [On].
	Config C

	// Compile is called once for each definition, with the config in force. It finds
	// the joints, clips and masks that it needs, and must not keep the library.
	// newLayer is then called for each character, on any goroutine. What the layers
	// share must never change.
	Compile func(config C, lib *clips.Library) (newLayer func() L, err error)

	// Commands apply in this order where a scenario's item has several.
	Commands []Command[L]
}

// Feature is a feature with its config, for a definition to take. It is immutable.
type Feature struct {
	door
	name     string
	group    string
	face     bool
	commands []declaration
	config   reflect.Value // As the spec has it, for the schema.
	fault    error         // What is wrong with the spec.

	// compile takes a character file's keys, which may be absent.
	compile func(keys yamlfile.Value, lib *clips.Library) (newLayer func() layers.Layer, err error)
}

// New returns a feature. Any mistake in the spec is reported by the definition that takes it.
func New[C any, L layers.Layer](spec Spec[C, L]) *Feature {
	f := &Feature{name: spec.Name, group: spec.Group, face: spec.Face, config: reflect.ValueOf(spec.Config), fault: spec.check()}
	f.door = backstage.NewDoor(insider{f})
	if f.fault != nil {
		return f
	}

	for _, c := range spec.Commands {
		f.commands = append(f.commands, c.declaration)
	}
	f.compile = func(keys yamlfile.Value, lib *clips.Library) (func() layers.Layer, error) {
		config := spec.Config
		unshareMaps(reflect.ValueOf(&config).Elem())
		keys.Decode(&config)
		if err := command.RulesOf(reflect.TypeFor[C]()).Check(reflect.ValueOf(config)); err != nil {
			return nil, err
		}

		newLayer, err := spec.Compile(config, lib)
		if err == nil && newLayer == nil {
			err = errors.New("its Compile returned no function")
		}
		return func() layers.Layer { return newLayer() }, err
	}
	return f
}

// Name returns the feature's name.
func (f *Feature) Name() string { return f.name }

// Group returns the name of the feature's group, or "".
func (f *Feature) Group() string { return f.group }

func (spec *Spec[C, L]) check() error {
	config := reflect.TypeFor[C]()
	switch {
	case spec.Name == "" || spec.Compile == nil:
		return errors.New("a feature needs a Name and a Compile")
	case config.Kind() != reflect.Struct:
		return fmt.Errorf("a config is a struct, and %v is not", config)
	}
	if err := command.CheckForm(config); err != nil {
		return fmt.Errorf("%v: %w", config, err)
	}

	for _, c := range spec.Commands {
		if c.handle == nil {
			return errors.New("a command must come from On")
		}
		if c.fault != nil {
			return fmt.Errorf("%v: %w", c.kind.Type, c.fault)
		}
	}
	return nil
}

// unshareMaps gives a copy of a config maps of its own, since a file's entries are
// added to the map that is there.
func unshareMaps(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			unshareMaps(field)
		}
	case v.Kind() == reflect.Array:
		for _, item := range v.Seq2() {
			unshareMaps(item)
		}
	case v.Kind() == reflect.Map && v.CanSet() && !v.IsNil():
		own := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			own.SetMapIndex(key, value)
		}
		v.Set(own)
	}
}
