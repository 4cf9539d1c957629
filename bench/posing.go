package bench

import (
	"fmt"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// recipe is one clip of the seven, under its name in the Quaternius library and
// the mannequin's nearest match.
type recipe struct {
	clips    [2]string
	weight   float32
	rank     anim.Rank
	from     []anim.Role // The subtrees that it weighs; nil is the whole body.
	additive bool
	held     time.Duration // If positive, the time that it stays at.
}

// aimed is the time at which the pointing clip is held.
const aimed = 100 * time.Millisecond

var (
	spine         = []anim.Role{anim.Spine}
	rightShoulder = []anim.Role{anim.RightShoulder}
	shoulders     = []anim.Role{anim.LeftShoulder, anim.RightShoulder}

	seven = []recipe{
		{clips: [2]string{"Walk_Loop", "Walk"}, weight: 0.6},
		{clips: [2]string{"Jog_Fwd_Loop", "Jog"}, weight: 0.4},
		{clips: [2]string{"Idle_Talking_Loop", "Talk"}, weight: 0.45, rank: 1, from: spine},
		{clips: [2]string{"Interact", "Wave"}, weight: 0.3, rank: 2, from: spine},
		{clips: [2]string{"Pistol_Aim_Neutral", "PointRight"}, weight: 0.8, rank: 3, from: rightShoulder, held: aimed},
		{clips: [2]string{"Idle_Talking_Loop", "Talk"}, weight: 0.7, rank: 4, from: shoulders, additive: true},
		{clips: [2]string{"Punch_Jab", "Beat"}, weight: 0.5, rank: 5, from: shoulders, additive: true},
	}
	one = []recipe{{clips: seven[0].clips, weight: 1}}
)

// posers are characters that each have a plan and nothing else.
type posers struct {
	rig      *anim.Rig
	periods  []time.Duration // By entry; 0 for one that is held.
	plans    []anim.Plan
	pose     *anim.Pose
	matrices []mgl32.Mat4
}

func (b *Bench) posing(m *clips.Model, how anim.Compression, threads int, recipes []recipe) error {
	small, err := compress(m, how)
	if err != nil {
		return err
	}

	rig := anim.NewRig(m.Skeleton)
	entries := make([]anim.Entry, len(recipes))
	periods := make([]time.Duration, len(recipes))
	for i, r := range recipes {
		clip, err := r.clip(m, small, how)
		if err == nil {
			entries[i], err = r.entry(m, clip, rig)
		}
		if err != nil {
			return fmt.Errorf("bench: the model does not suit this workload: %w", err)
		}
		if r.held == 0 {
			periods[i] = rig.Clip(entries[i].Source).Duration()
		}
	}

	b.countClips(small, rig)
	b.stateBytes = int(unsafe.Sizeof(anim.Plan{})) + len(entries)*int(unsafe.Sizeof(anim.Entry{}))

	for t := range threads {
		first := t * b.characters / threads
		count := (t+1)*b.characters/threads - first
		p := &posers{
			rig:      rig,
			periods:  periods,
			plans:    make([]anim.Plan, count),
			pose:     anim.NewPose(m.Skeleton),
			matrices: make([]mgl32.Mat4, count*m.Skeleton.Len()),
		}

		// The plans' entries lie side by side in one block.
		room := make([]anim.Entry, 0, count*len(entries))
		for i := range p.plans {
			room = append(room, entries...)
			p.plans[i].Entries = room[i*len(entries):]
			p.advance(&p.plans[i], time.Duration(first+i)*stagger)
		}
		b.groups = append(b.groups, p)
	}
	return nil
}

// compress returns a copy of a model whose clips are compressed, if how asks for that.
func compress(m *clips.Model, how anim.Compression) (*clips.Model, error) {
	small := *m
	small.Clips = make([]*anim.Clip, len(m.Clips))
	for i, c := range m.Clips {
		var err error
		if small.Clips[i], err = anim.Compress(m.Skeleton, c, how); err != nil {
			return nil, err
		}
	}
	return &small, nil
}

// clip finds the recipe's clip under either name, in small, which is m compressed. An additive one
// is made relative to its first frame and then compressed, as a definition's is.
func (r *recipe) clip(m, small *clips.Model, how anim.Compression) (*anim.Clip, error) {
	clip, err := m.Clip(r.clips[0])
	if err != nil {
		other, otherErr := m.Clip(r.clips[1])
		if otherErr != nil {
			return nil, err
		}
		clip = other
	}
	if !r.additive {
		return small.Clips[slices.Index(m.Clips, clip)], nil
	}

	first := anim.NewPose(m.Skeleton)
	first.Sample(clip, 0)
	difference, err := clip.Difference(first)
	if err != nil {
		return nil, err
	}
	return anim.Compress(m.Skeleton, difference, how)
}

// entry adds the recipe's clip and mask to a rig, and returns what plays them.
func (r *recipe) entry(m *clips.Model, clip *anim.Clip, rig *anim.Rig) (anim.Entry, error) {
	if !m.Humanoid.Has(r.from...) {
		return anim.Entry{}, fmt.Errorf("it lacks one of the roles %v", r.from)
	}

	e := anim.Entry{Source: rig.AddClip(clip), Weight: r.weight, Rank: r.rank, Time: r.held}
	if r.from != nil {
		tops := map[anim.Joint]float32{}
		for _, role := range r.from {
			tops[m.Humanoid.Joint(role)] = 1
		}
		e.Mask = rig.AddMask(anim.SubtreeMask(m.Skeleton, tops))
	}
	return e, nil
}

func (p *posers) advance(plan *anim.Plan, dt time.Duration) {
	for i, period := range p.periods {
		e := &plan.Entries[i]
		if period > 0 {
			e.Time += dt
			if e.Time >= period {
				e.Time %= period
			}
		}
	}
}

func (p *posers) tick(dt time.Duration) {
	joints := p.rig.Skeleton().Len()
	for i := range p.plans {
		p.advance(&p.plans[i], dt)
		p.pose.Evaluate(p.rig, &p.plans[i])
		p.pose.Matrices(p.matrices[i*joints : (i+1)*joints])
	}
}
