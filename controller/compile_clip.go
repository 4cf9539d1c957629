package controller

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/playback"
)

// clip returns the index of a clip, preparing it when it is first played. It is
// none if there is no such clip, or no library.
func (c *compiler) clip(name string, additive bool, path string) int32 {
	if c.lib == nil {
		return none
	}
	p, err := c.lib.Prepare(name, clips.PrepareOptions{Additive: additive})
	if err != nil {
		c.problems.Add(path, err)
		return none
	}
	if i, known := c.clipOf[p.Source]; known {
		return i
	}

	clip := clipDef{
		name:   name,
		source: p.Source,
		clip:   p.Clip,
		path:   backstage.Of(&p),
		length: p.Clip.Duration(),
		keyed:  none,
		tumble: playback.MeasureTumble(p.Clip, c.lib.Rig().Skeleton(), c.lib.RootJoint()),
	}
	c.inertial = c.inertial || clip.tumble.Exists()
	for _, m := range p.Clip.Markers() {
		if m.Time < clip.length { // So that reverse play, too, meets both edges of a window.
			m.Duration = min(m.Duration, clip.length-m.Time)
		}
		clip.markers = append(clip.markers, markerDef{Marker: m})
	}

	// The cues are made once every awaited frame is known, but only here is there
	// a path for a problem with them.
	_, err = playback.NewCues(p.Clip.Markers())
	c.problems.Add(path, err)

	i := int32(len(c.clips))
	c.clips = append(c.clips, clip)
	c.clipOf[p.Source] = i
	return i
}

// inside limits a time to the clip, and reports whether it was within it. It
// forgives the little by which a length that a file stored as a float32 can fall short.
func (d *clipDef) inside(t time.Duration) (time.Duration, bool) {
	const slack = 100 * time.Microsecond
	return min(t, d.length), t >= 0 && t <= d.length+slack
}

// frameTime is inside for a frame.
func (d *clipDef) frameTime(frame float64) (time.Duration, bool) {
	return d.inside(exact.Authored(frame / d.clip.FrameRate()))
}

func (d *clipDef) markerNames(dst []string) []string {
	for i := range d.markers {
		if !d.markers[i].silent {
			dst = append(dst, d.markers[i].Name)
		}
	}
	return dst
}

// await marks what a step waits for in every clip that its target may be
// playing, and notes a problem if none of them has it.
func (c *compiler) await(o *op, plays []int32) {
	var candidates []*clipDef
	found := false
	for _, p := range plays {
		if len(c.plays[p].clips) == 0 {
			found = true // The missing clip is a problem already.
		}
		for _, played := range c.plays[p].clips {
			clip := &c.clips[played.clip]
			candidates = append(candidates, clip)
			has := clip.await(o)
			found = found || has
		}
	}
	if found {
		return
	}

	first := candidates[0]
	if o.name == "" {
		c.problems.Addf(o.path+".frame",
			"frame %v is outside clip %q, which is %v long", o.value, first.name, first.length)
		return
	}
	var markers []string
	for _, clip := range candidates {
		markers = clip.markerNames(markers)
	}
	unknown := names.Unknown("marker", o.name, markers)
	c.problems.Add(o.path+".marker", fmt.Errorf("clip %q: %w", first.name, unknown))
}

// await marks the markers that a step waits for, and reports whether there are
// any. A frame gets a silent marker of its own.
func (d *clipDef) await(o *op) (found bool) {
	for i := range d.markers {
		if m := &d.markers[i]; m.answers(o) {
			m.awaited = true
			found = true
		}
	}
	if found || o.name != "" {
		return found
	}

	t, ok := d.frameTime(o.value)
	if !ok {
		return false
	}
	d.markers = append(d.markers, markerDef{
		Marker:  anim.Marker{Time: t},
		frame:   o.value,
		silent:  true,
		awaited: true,
	})
	return true
}

// finishClips sorts each clip's markers, silent ones included, and makes its cues.
func (c *compiler) finishClips() {
	for i := range c.clips {
		clip := &c.clips[i]
		slices.SortStableFunc(clip.markers, func(a, b markerDef) int { return cmp.Compare(a.Time, b.Time) })
		markers := make([]anim.Marker, len(clip.markers))
		for k := range markers {
			markers[k] = clip.markers[k].Marker
		}
		clip.cues, _ = playback.NewCues(markers) // Reported where the clip was first played.
	}
}
