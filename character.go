package poise

import (
	"errors"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/layers"
)

// Character is one animated character. It belongs to one goroutine at a time.
//
// It has every method of [layers.Stack], which is where its commands and readings
// are documented: [layers.Stack.SetDialogue], [layers.Stack.MoveTo],
// [layers.Stack.Play], [layers.Stack.PointAt], [layers.Stack.Events],
// [layers.Stack.Root] and the rest.
//
// A tick only decides. Posing is a separate step that changes nothing, so a
// server can leave it out and a distant character can pose now and then.
type Character struct {
	_ [0]func()
	*stack
	def          *Definition
	controller   *controller.Controller
	conversation *conversation.Conversation
	pose         *anim.Pose `state:"-"`

	seed      uint64     `state:"-"`
	custom    bool       // Whether it has layers that its definition lacks.
	recording *Recording `state:"-"`
	graph     *graph.Graph
}

// stack has no exported name, so that nothing can go round the character's own methods.
type stack = layers.Stack

// Snapshot is a copy of a character's state, made by Save.
type Snapshot = layers.Snapshot

// New returns a character at the origin, idle. The seed decides every random choice.
func (d *Definition) New(seed uint64) *Character {
	c, err := d.NewWith(seed)
	if err != nil {
		panic(err) // Only an extra layer can be at fault.
	}
	return c
}

// NewWith is [Definition.New] with layers of your own beside the built-in ones. Such a
// character cannot join a crowd or be recorded; for that, make the layer a [feature.Feature].
func (d *Definition) NewWith(seed uint64, extra ...layers.Layer) (*Character, error) {
	c := &Character{def: d, seed: seed, custom: len(extra) > 0}
	extra = slices.Clip(extra)
	for _, f := range d.features {
		extra = append(extra, f.newLayer())
	}

	if d.controller != nil {
		m, err := c.startMachines()
		if err != nil {
			return nil, err
		}
		extra = append(extra, m)
	}
	if d.graph != nil {
		c.graph = graph.New(d.graph)
		extra = append(extra, c.graph.Layer())
	}
	var err error
	if c.stack, err = layers.NewStack(d.layers, seed, c.startConversation(extra)...); err != nil {
		return nil, err
	}
	backstage.OfType((*feature.Feature)(nil)).Link(c)
	return c, nil
}

// Controller returns the character's controller, or nil if it has none. Its
// machines begin in their initial states, and its notifications are among the
// character's events. Tick, save and restore the character, not the controller.
func (c *Character) Controller() *controller.Controller { return c.controller }

// Window returns the window of a marker with a name or id, in the running action or in a state
// of the controller or graph, and that clip's share of a joint. So an attack hits only while its
// window is open and the hand that holds the sword is its own. With [anim.NoJoint] the share
// is the greatest of any joint. Of several open windows it returns the one with the greatest.
func (c *Character) Window(marker string, joint anim.Joint) layers.Window {
	share := func(port string, source anim.Source, at time.Duration) float32 {
		return backstage.Of(c).Share(port, source, at, joint)
	}

	var inState playback.Window
	switch {
	case c.controller != nil:
		inState = backstage.Of(c.controller).Window(marker, share)
	case c.graph != nil:
		inState = backstage.Of(c.graph).Window(marker, share)
	}

	inAction := c.stack.Window(marker, joint)
	if inState.Open && (!inAction.Open || inState.Weight > inAction.Weight) {
		return layers.Window{Open: true, Weight: inState.Weight, Progress: inState.Progress, Port: inState.Port, Clip: inState.Clip}
	}
	return inAction
}

var errInListener = errors.New("poise: not allowed from inside a controller's listener or hook")

// outsideListener returns an error where the controller is half way through an instant.
func (c *Character) outsideListener() error {
	if c.controller != nil && backstage.Of(c.controller).Busy() {
		return errInListener
	}
	return nil
}

// Tick advances the character by dt; see [layers.Stack.Tick].
func (c *Character) Tick(dt time.Duration) error {
	if err := c.outsideListener(); err != nil {
		return err
	}
	return c.stack.Tick(dt)
}

// Save copies the character's whole state into dst, reusing its room.
func (c *Character) Save(dst *Snapshot) error {
	if err := c.outsideListener(); err != nil {
		return err
	}
	return c.stack.Save(dst)
}

// Restore takes on a saved state; see [layers.Stack.Restore].
func (c *Character) Restore(src *Snapshot) error {
	if err := c.outsideListener(); err != nil {
		return err
	}
	if err := c.stack.Restore(src); err != nil {
		return err
	}
	if j := backstage.Of(c).Journal(); j != nil {
		j.Add(restoreCommand{Restore: &snapshotText{saved: src}})
	}
	return nil
}

// Checksum is [layers.Snapshot.Checksum] of the present state.
func (c *Character) Checksum() (uint64, error) {
	if err := c.outsideListener(); err != nil {
		return 0, err
	}
	return c.stack.Checksum()
}

// Reset makes the character what [Definition.New] would with this seed, without
// allocating, for a pool. It drops listeners and the ground function, stops a
// recording, and ends its conversation's inboxes.
func (c *Character) Reset(seed uint64) error {
	if err := c.outsideListener(); err != nil {
		return err
	}
	c.record(nil, nil)
	if err := c.stack.Reset(seed); err != nil {
		return err
	}
	c.seed = seed
	if c.controller != nil {
		backstage.Of(c.controller).ForgetListeners()
	}
	c.endConversation()
	return nil
}

// Definition returns what the character was made from.
func (c *Character) Definition() *Definition { return c.def }

// Pose returns the pose as of the last tick, which depends on nothing earlier. The
// first call allocates it, and later calls overwrite it. To draw it, use a [Presenter].
func (c *Character) Pose() *anim.Pose {
	if c.pose == nil {
		c.pose = anim.NewPose(c.def.Rig().Skeleton())
	}
	c.PoseInto(c.pose)
	return c.pose
}

// PoseInto is Pose into the caller's, which many characters can use in turn. It
// must be of the skeleton of the definition's model.
func (c *Character) PoseInto(dst *anim.Pose) {
	plan := c.Plan()
	dst.Reserve(cap(plan.Entries))
	dst.Evaluate(c.def.Rig(), plan)
}
