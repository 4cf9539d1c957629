package poise

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/prefetch"
	"github.com/poise/poise/layers"
)

// CrowdOptions says how a crowd is ticked and what it gives.
type CrowdOptions struct {
	_ struct{}
	// Capacity is how many characters it has room for. All are made at once.
	Capacity int
	// Threads is how many goroutines [Crowd.Tick] uses, the caller's included.
	// Zero means 1.
	Threads int
	// Skin, if set, makes the matrices that skin's skinning matrices, instead of
	// one in model space for each joint.
	Skin *anim.Skin
	// NoPoses leaves out the matrices and their memory, as on a server.
	NoPoses bool
	// Before, if set, is called just ahead of each character's tick, on the thread
	// that ticks it: the cheapest place for commands. It must leave the crowd and
	// its other characters alone.
	Before func(m Member, c *Character)
	// Details are the levels of detail that [Crowd.SetDetail] can give members, which
	// begin at the first. With none, nothing is left out.
	Details []Detail
}

// Crowd ticks many characters of one definition in one call, and poses them into
// one buffer. Each gives the bits that it would alone, on any number of threads.
// Apart from jobs, a crowd belongs to one goroutine at a time.
type Crowd struct {
	def      *Definition
	options  CrowdOptions
	seats    []seat
	free     []int32 // The last is taken next.
	stride   int
	matrices []mgl32.Mat4
	roots    []mgl32.Mat4
	pages    []prefetch.Pages // Of each seat's character.
	levels   []*level         // One for each of the options' details.
	views    []view           // One for each seat, if there are levels.
	pool     *pool
}

type seat struct {
	character *Character
	stack     *layers.Stack // The character's.
	presenter *Presenter    // Nil unless it has stages.
	member    Member        // Zero while it is free.
	turnover  uint32
	every     int32 // It poses every this many ticks, or with 0, never.
	wait      int32 // The ticks until it next does.
	unposed   bool  // Whether the matrices are still someone else's.
	eventful  bool  // Whether its last tick had events, so that the rest need no look.
}

// furnish gives a seat the character that all its members will be.
func (c *Crowd) furnish(i int, character *Character) {
	s := &c.seats[i]
	s.character = character
	s.stack = character.stack
	if p := NewPresenter(character); len(p.stages) > 0 {
		s.presenter = p
	}

	c.pages[i] = prefetch.Pages{}
	c.pages[i].Add(prefetch.Bytes(unsafe.Pointer(character), unsafe.Offsetof(character.conversation)))
	backstage.Of(character).AddPages(&c.pages[i])
}

// poseInto gives what the seat's presenter would. One with no stages adds nothing,
// so it is left out, which spares BenchmarkCrowd a cache miss for each member.
func (s *seat) poseInto(dst *anim.Pose) {
	if s.presenter != nil {
		s.presenter.PoseInto(dst)
	} else {
		s.character.PoseInto(dst)
	}
}

// Member refers to one character of a crowd, until that is removed. Zero is no one.
type Member uint64

// Index returns the member's place in the crowd's buffers, below the capacity.
func (m Member) Index() int { return int(uint32(m)) }

// ErrCrowdFull is returned by [Crowd.Add].
var ErrCrowdFull = errors.New("poise: the crowd is full")

// NewCrowd returns an empty crowd. Close it if it has more than one thread.
func (d *Definition) NewCrowd(o CrowdOptions) (*Crowd, error) {
	const mostCapacity, mostThreads = 1 << 24, 1 << 10
	if o.Capacity < 1 || o.Capacity > mostCapacity || o.Threads < 0 || o.Threads > mostThreads {
		return nil, fmt.Errorf("poise: a crowd's capacity must be from 1 to %d, and its threads from 0 to %d",
			mostCapacity, mostThreads)
	}

	levels, err := d.newLevels(o.Details)
	if err != nil {
		return nil, err
	}

	c := &Crowd{
		def:     d,
		levels:  levels,
		pages:   make([]prefetch.Pages, o.Capacity),
		options: o,
		seats:   make([]seat, o.Capacity),
		free:    make([]int32, o.Capacity),
		roots:   make([]mgl32.Mat4, o.Capacity),
	}

	c.stride = d.Rig().Skeleton().Len()
	if o.Skin != nil {
		if !skinFits(o.Skin, d.Rig().Skeleton()) {
			return nil, errors.New("poise: the crowd's skin is not one of the model's")
		}
		c.stride = len(o.Skin.Joints)
	}
	if o.NoPoses {
		c.stride = 0
	}

	c.matrices = make([]mgl32.Mat4, o.Capacity*c.stride)
	for i := range c.seats {
		c.furnish(i, d.New(0))
		c.free[i] = int32(o.Capacity - 1 - i)
	}
	c.makeViews()
	c.pool = newPool(c, max(o.Threads, 1))
	return c, nil
}

func skinFits(skin *anim.Skin, s *anim.Skeleton) bool {
	outside := func(j anim.Joint) bool { return j < 0 || int(j) >= s.Len() }
	return len(skin.InverseBind) == len(skin.Joints) && !slices.ContainsFunc(skin.Joints, outside)
}

// Add brings in a character as [Definition.New] makes it, posing every tick. It
// takes the place that was freed last, and allocates nothing.
func (c *Crowd) Add(seed uint64) (Member, error) {
	if len(c.free) == 0 {
		return 0, ErrCrowdFull
	}
	i := c.free[len(c.free)-1]
	s := &c.seats[i]
	if s.character.Reset(seed) != nil { // A panic left the last member in mid-tick for good.
		s.character.endConversation()
		c.furnish(int(i), c.def.New(seed))
	}
	if c.views != nil {
		c.views[i] = view{wanted: c.levels[0], poses: c.views[i].poses}
	}

	turnover := max(s.turnover+1, 1)
	*s = seat{
		character: s.character,
		stack:     s.stack,
		presenter: s.presenter,
		member:    Member(turnover)<<32 | Member(i),
		turnover:  turnover,
		every:     1,
		unposed:   true,
	}
	c.free = c.free[:len(c.free)-1]
	return s.member, nil
}

func (c *Crowd) seat(m Member) *seat {
	if m == 0 || m.Index() >= len(c.seats) || c.seats[m.Index()].member != m {
		return nil
	}
	return &c.seats[m.Index()]
}

// Remove frees a member's place, and zeroes its root and matrices so that drawing
// them shows nothing. Its character must not be used again. A member that has
// gone is ignored.
func (c *Crowd) Remove(m Member) {
	if s := c.seat(m); s != nil {
		clear(c.matricesAt(m.Index()))
		c.roots[m.Index()] = mgl32.Mat4{}
		s.member = 0
		s.eventful = false
		c.free = append(c.free, int32(m.Index()))
	}
}

// Character returns a member's character, to command between ticks, or nil if it has gone.
func (c *Crowd) Character(m Member) *Character {
	if s := c.seat(m); s != nil {
		return s.character
	}
	return nil
}

// Len returns how many members there are.
func (c *Crowd) Len() int { return len(c.seats) - len(c.free) }

// Members visits the members in order of index.
func (c *Crowd) Members() iter.Seq2[Member, *Character] {
	return func(yield func(Member, *Character) bool) {
		for i := range c.seats {
			if s := &c.seats[i]; s.member != 0 && !yield(s.member, s.character) {
				return
			}
		}
	}
}

// PoseEvery has a member pose only every nth tick, or with 0, never. In between
// its matrices stay, while it decides and its root moves just as before. Members
// take turns by index, which spreads the work, and a new one poses at once.
// A [Detail] that leaves anything out takes the place of this.
func (c *Crowd) PoseEvery(m Member, n int) {
	s := c.seat(m)
	every := int32(min(max(n, 0), 1<<30))
	if s != nil && s.every != every {
		s.every = every
		s.wait = int32(m.Index()) % max(every, 1)
	}
}

// Tick ticks and poses every member. If some fail, the others are still ticked,
// and the error is that of the lowest index.
//
// Several members are in mid-tick at once, even on one thread, so a member's
// listeners and ground function must leave the crowd and its other characters
// alone. If one panics, on any thread, Tick waits for the other threads and panics
// with the same value. That member can then only be removed, and the others may or
// may not have ticked.
func (c *Crowd) Tick(dt time.Duration) error { return c.pool.tick(dt) }

// ShiftOrigin is [layers.Stack.ShiftOrigin] for every member, and for [Crowd.Roots].
// If some fail, the others are still shifted, and the error is that of the lowest index.
func (c *Crowd) ShiftOrigin(origin mgl32.Vec3) (failure error) {
	for m, character := range c.Members() {
		err := character.ShiftOrigin(origin)
		if err != nil && failure == nil {
			failure = fmt.Errorf("poise: the member at index %d: %w", m.Index(), err)
		}

		if err == nil {
			c.shiftRoot(m.Index(), origin)
		}
	}
	return failure
}

// shiftRoot moves the root that a member is drawn at, after its character's.
func (c *Crowd) shiftRoot(i int, origin mgl32.Vec3) {
	switch {
	case c.roots[i] == (mgl32.Mat4{}): // It has yet to tick.
	case c.views != nil && c.views[i].lead != 0:
		c.views[i].shiftOrigin(exact.V(origin))
		c.roots[i] = c.views[i].root().Matrix()
	default:
		c.roots[i] = c.seats[i].stack.Root().Matrix()
	}
}

// Close ends the crowd's goroutines. After it, Tick uses only the caller's.
func (c *Crowd) Close() { c.pool.close() }

// Stride returns how many matrices each place has.
func (c *Crowd) Stride() int { return c.stride }

// Matrices returns the buffer that ticks fill: a member's are the Stride from its
// Index × Stride on. It never moves.
func (c *Crowd) Matrices() []mgl32.Mat4 { return c.matrices }

// Roots returns each place's root matrix as of the last tick. It never moves.
func (c *Crowd) Roots() []mgl32.Mat4 { return c.roots }

func (c *Crowd) matricesAt(i int) []mgl32.Mat4 { return c.matrices[i*c.stride : (i+1)*c.stride] }

// Events visits the last tick's events, by member's index and then by time.
func (c *Crowd) Events() iter.Seq2[Member, *layers.Event] {
	return func(yield func(Member, *layers.Event) bool) {
		for i := range c.seats {
			if !c.seats[i].eventful {
				continue
			}
			m := c.seats[i].member
			events := c.seats[i].character.Events()
			for k := range events {
				if !yield(m, &events[k]) {
					return
				}
			}
		}
	}
}
