package feature

import (
	"bytes"
	"fmt"
	"iter"
	"reflect"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
)

// instance is a feature in one character. It joins the stack as the feature's layer.
type instance struct {
	layers.Layer
	feature *Feature
	shifter layers.Shifter `state:"-"` // The layer, if it is one.
	scratch []any          `state:"-"` // A pointer to one of each command.
}

func newInstance(f *Feature, layer layers.Layer) *instance {
	in := &instance{Layer: layer, feature: f}
	in.shifter, _ = layer.(layers.Shifter)
	for i := range f.commands {
		in.scratch = append(in.scratch, reflect.New(f.commands[i].kind.Type).Interface())
	}
	return in
}

func stackOf(character layers.Stacked) *layers.Stack {
	return backstage.OfType((*layers.Stack)(nil)).StackOf(character)
}

// instancesOf visits a character's features in the order of its definition.
func instancesOf(character layers.Stacked) iter.Seq[*instance] {
	return func(yield func(*instance) bool) {
		stack := backstage.Of(stackOf(character))
		for i := range stack.Extras() {
			if in, isFeature := stack.Extra(i).(*instance); isFeature && !yield(in) {
				return
			}
		}
	}
}

// LayerOf returns a character's layer of type L, for reading, or false if it has no
// feature with one. Change it only through [Give], or recordings will not replay.
func LayerOf[L layers.Layer](character layers.Stacked) (layer L, found bool) {
	for in := range instancesOf(character) {
		if layer, found = in.Layer.(L); found {
			break
		}
	}
	return layer, found
}

// Linked is a feature's layer that reads other features of its character.
//
// Layers advance in the order of their ports' names, so in Advance a later one is still
// a step behind. By Request and Trace, all have advanced.
type Linked interface {
	// Link is called once the character has all its layers. The layer finds the others with
	// [LayerOf], and keeps them outside its state. It must work without any that is off.
	Link(character layers.Stacked)
}

// Unwrap returns the feature's own layer, which a tick calls directly.
func (in *instance) Unwrap(backstage.Pass) layers.Layer { return in.Layer }

// asleep reports whether the layer is one on standby that has nothing to do.
func (in *instance) asleep() bool {
	sleeper, ok := in.Layer.(interface{ Asleep(backstage.Pass) bool })
	return ok && sleeper.Asleep(backstage.Pass{})
}

// Slots passes on those of a [layers.SlotOwner].
func (in *instance) Slots() []anim.Slot {
	if owner, ok := in.Layer.(layers.SlotOwner); ok {
		return owner.Slots()
	}
	return nil
}

// Seed gives a [layers.Seeded] a stream that is its own even if it has no ports.
func (in *instance) Seed(random layers.Random) {
	if seeded, ok := in.Layer.(layers.Seeded); ok {
		seeded.Seed(random.Split(in.feature.name))
	}
}

// ShiftOrigin is passed on to a [layers.Shifter].
func (in *instance) ShiftOrigin(origin mgl32.Vec3) {
	if in.shifter != nil {
		in.shifter.ShiftOrigin(origin)
	}
}

// SetEmotion is passed on to a [layers.Emotive].
func (in *instance) SetEmotion(now time.Duration, emotion string) {
	if emotive, ok := in.Layer.(layers.Emotive); ok {
		emotive.SetEmotion(now, emotion)
	}
}

// Save begins with the feature's name, so that no other takes the state for its own.
func (in *instance) Save(dst []byte) []byte {
	dst = append(dst, in.feature.name...)
	dst = append(dst, 0)
	return in.Layer.Save(dst)
}

func (in *instance) Restore(saved []byte) error {
	name, state, _ := bytes.Cut(saved, []byte{0})
	if string(name) != in.feature.name {
		return fmt.Errorf("the state is that of feature %.40q, not of %q", name, in.feature.name)
	}
	return in.Layer.Restore(state)
}
