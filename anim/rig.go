package anim

import (
	"slices"
	"sync"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/backstage"
)

// MaskID is a mask's number in a rig. Zero is the whole body.
type MaskID int32

// Rig numbers the clips and masks of one skeleton, so that plans can name them
// without pointers. Add to it at setup; after [Rig.Freeze] it may be shared.
type Rig struct {
	door
	skeleton    *Skeleton
	clips       []*Clip
	additive    []bool // By source, to spare a tick from visiting the clips.
	sources     map[*Clip]Source
	masks       []*Mask
	maskRows    []kernel.Row // Every mask, end to end.
	necks       []neck
	eyes        []eyes
	arms        []arm
	sights      []sights
	hands       []hand
	trunks      []trunk
	constraints []constraint
	frozen      bool
	benches     func() *workbenches // For inertial transitions, and made when first needed.

	// A region is a set of joints and morphs that every mask weighs alike, so
	// that their shares are equal too. There are far fewer regions than joints.
	regionOf   []int32      // By mask lane; noRegion for padding.
	regions    int          // How many there are.
	regionRows []kernel.Row // Every mask, with a lane for each region.
}

const noRegion = -1

// NewRig returns a rig with no clips and the whole-body mask.
func NewRig(s *Skeleton) *Rig {
	r := &Rig{skeleton: s, sources: map[*Clip]Source{}}
	r.door = backstage.NewDoor(insider{r})
	r.benches = sync.OnceValue(func() *workbenches { return newWorkbenches(s) })
	whole := NewMask(s, func(Joint) float32 { return 1 })

	// Every lane starts in region 0, except the padding, which even that mask leaves out.
	r.regionOf = make([]int32, s.maskRows()*kernel.Lanes)
	for lane := range r.regionOf {
		if *whole.lane(lane) == 0 {
			r.regionOf[lane] = noRegion
		}
	}
	r.AddMask(whole)
	return r
}

// Skeleton returns the rig's skeleton.
func (r *Rig) Skeleton() *Skeleton { return r.skeleton }

// Freeze ends setup: adding a new clip or mask panics from now on.
func (r *Rig) Freeze() { r.frozen = true }

func (r *Rig) needOpen() {
	if r.frozen {
		panic("anim: the rig is frozen; a character's extra clips and masks are added in its spec's Prepare")
	}
}

// Fits reports whether a clip was baked for the rig's skeleton.
func (r *Rig) Fits(c *Clip) bool { return c.skeleton.tree == r.skeleton.tree }

// AddClip returns a clip's number, adding it if it is new. It panics unless the
// clip fits.
func (r *Rig) AddClip(c *Clip) Source {
	if !r.Fits(c) {
		panic("anim: clip " + c.name + " belongs to another skeleton")
	}
	if source, known := r.sources[c]; known {
		return source
	}

	r.needOpen()
	source := Source(len(r.clips))
	r.clips = append(r.clips, c)
	r.additive = append(r.additive, c.additive)
	r.sources[c] = source
	return source
}

// Clip returns the clip with this number, or nil for a slot or an unknown number.
func (r *Rig) Clip(s Source) *Clip {
	if s < 0 || int(s) >= len(r.clips) {
		return nil
	}
	return r.clips[s]
}

// Clips returns the clips by number. The caller must not change the slice.
func (r *Rig) Clips() []*Clip { return r.clips }

// AddMask returns the number of an equal mask, adding it if there is none. Nil
// is the whole body. It panics on a mask of another skeleton.
func (r *Rig) AddMask(m *Mask) MaskID {
	if m == nil {
		return 0
	}
	if !m.Fits(r.skeleton) {
		panic("anim: the mask belongs to another skeleton")
	}
	if i := slices.IndexFunc(r.masks, m.equal); i >= 0 {
		return MaskID(i)
	}

	r.needOpen()
	r.masks = append(r.masks, m)
	r.maskRows = append(r.maskRows, m.rows...)
	r.splitRegions(m)
	return MaskID(len(r.masks) - 1)
}

// Mask returns the mask with this number, or nil for an unknown number.
func (r *Rig) Mask(id MaskID) *Mask {
	if id < 0 || int(id) >= len(r.masks) {
		return nil
	}
	return r.masks[id]
}

// splitRegions divides the regions that the newest mask weighs unevenly.
func (r *Rig) splitRegions(newest *Mask) {
	type piece struct {
		region int32
		weight float32
	}
	renumbered := map[piece]int32{}
	var lanes []int // One of each new region.
	for lane, region := range r.regionOf {
		if region == noRegion {
			continue
		}
		p := piece{region: region, weight: *newest.lane(lane)}
		if _, known := renumbered[p]; !known {
			renumbered[p] = int32(len(lanes))
			lanes = append(lanes, lane)
		}
		r.regionOf[lane] = renumbered[p]
	}

	// Unless a region was divided, the earlier masks' rows still hold.
	changed := []*Mask{newest}
	if len(lanes) != r.regions {
		changed = r.masks
		r.regions = len(lanes)
		r.regionRows = nil
	}
	for _, m := range changed {
		narrow := Mask{rows: make([]kernel.Row, rowsFor(r.regions))}
		for region, lane := range lanes {
			*narrow.lane(region) = *m.lane(lane)
		}
		r.regionRows = append(r.regionRows, narrow.rows...)
	}
}
