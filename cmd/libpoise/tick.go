package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
)

//export poise_tick_length
func poise_tick_length(rate C.int32_t, ticks C.int64_t) C.int64_t {
	stepper := poise.Stepper{Rate: int(rate), Tick: int64(ticks)}
	return C.int64_t(stepper.Next())
}

//export poise_tick
func poise_tick(h C.poise_character, dt C.int64_t) C.poise_status {
	return with(h, func(c *character) error { return c.Tick(time.Duration(dt)) })
}

//export poise_pose
func poise_pose(h C.poise_character, output *C.in_output) C.poise_status {
	return with(h, func(c *character) error {
		var needed counts
		needed.add(c.def)
		w, err := newWriter(output, needed)
		if err == nil {
			w.write(c)
			w.close()
		}
		return err
	})
}

//export poise_tick_many
func poise_tick_many(first *C.in_character, count C.size_t, dt C.int64_t, output *C.in_output) C.poise_status {
	return guard(func() error {
		handles, err := array[cCharacter]("characters", first, count)
		if err != nil {
			return err
		}
		return tickMany(handles, time.Duration(dt), output)
	})
}

// tickMany takes every character before it ticks any, so that a bad handle or a
// short buffer changes nothing.
func tickMany(handles []cCharacter, dt time.Duration, output *cOutput) (err error) {
	var needed counts
	var posing *character
	g := groups.Get().(backstage.Group[*layers.Stack])
	defer func() {
		for _, h := range handles[:needed.roots] {
			c := characters.find(uint64(h))
			c.release(new(c != posing && !g.Damaged(c.stack)))
		}
		groups.Put(g)
	}()
	defer g.Recover()
	for i, h := range handles {
		c, err := take(h)
		if err != nil {
			return fmt.Errorf("characters[%d]: %w", i, err)
		}
		needed.add(c.def)
	}
	var w writer
	if output != nil {
		if w, err = newWriter(output, needed); err != nil {
			return err
		}
	}
	for end := 0; end < len(handles) && err == nil; {
		var ticked [backstage.GroupSize]*character
		n := 0
		for end < len(handles) && n < len(ticked) && err == nil {
			var later *layers.Stack
			if end+backstage.GroupSize < len(handles) {
				later = characters.find(uint64(handles[end+backstage.GroupSize])).stack
			}
			ticked[n], end = characters.find(uint64(handles[end])), end+1
			if err = g.Begin(ticked[n].stack, later, dt); err != nil {
				err = fmt.Errorf("characters[%d]: %w", end-1, err) // A bad dt stops at the first.
			} else {
				n++
			}
		}
		g.Finish()
		for _, posing = range ticked[:n] {
			w.write(posing)
		}
		posing = nil
	}
	w.close()
	return err
}

var groups = sync.Pool{New: func() any { return backstage.OfType((*layers.Stack)(nil)).NewGroup() }}

// counts is how many items of each kind some characters have.
type counts struct{ roots, joints, skinJoints, morphs int }

func (n *counts) add(d *definition) {
	n.roots++
	n.joints += int(d.description.joint_count)
	n.skinJoints += int(d.description.skin_joint_count)
	n.morphs += int(d.description.morph_count)
}

// writer poses characters into a caller's buffers. Each slice is what is left of
// one, and is empty if it is not wanted.
type writer struct {
	roots, models, skinning []mgl32.Mat4
	locals                  []cTransform
	morphs                  []float32
	poser                   *poser
}

func newWriter(output *cOutput, needed counts) (w writer, err error) {
	o, err := read("output", output)
	if err != nil {
		return w, err
	}
	err = cmp.Or(
		wanted(&w.roots, "output.roots", o.roots, o.root_capacity, needed.roots),
		wanted(&w.locals, "output.locals", o.locals, o.local_capacity, needed.joints),
		wanted(&w.models, "output.matrices", o.matrices, o.matrix_capacity, needed.joints),
		wanted(&w.skinning, "output.skinning", o.skinning, o.skinning_capacity, needed.skinJoints),
		wanted(&w.morphs, "output.morphs", o.morphs, o.morph_capacity, needed.morphs))
	return w, err
}

func wanted[T, CT any](dst *[]T, what string, first *CT, capacity cSize, needed int) (err error) {
	if first != nil {
		*dst, err = buffer[T](what, first, capacity, needed)
	}
	return err
}

// next cuts the first n items off a buffer, unless it is not wanted.
func next[T any](buffer *[]T, n int) (items []T) {
	if len(*buffer) > 0 {
		items, *buffer = (*buffer)[:n:n], (*buffer)[n:]
	}
	return items
}

func (w *writer) write(c *character) {
	if root := next(&w.roots, 1); root != nil {
		root[0] = c.Root().Matrix()
	}
	if len(w.locals)+len(w.models)+len(w.skinning)+len(w.morphs) == 0 {
		return
	}
	if w.poser == nil || w.poser.def != c.def {
		w.close()
		w.poser = c.def.takePoser()
	}
	pose := w.poser.pose
	s := pose.Skeleton()
	c.presenter.PoseInto(pose)
	locals := next(&w.locals, s.Len())
	for j := range locals {
		locals[j] = toTransform(pose.Local(anim.Joint(j)))
	}
	if morphs := next(&w.morphs, int(c.def.description.morph_count)); len(morphs) > 0 {
		morphs = morphs[:0]
		for j := range anim.Joint(s.Len()) {
			for m := range s.Morphs(j) {
				morphs = append(morphs, pose.Morph(j, m))
			}
		}
	}
	w.writeMatrices(c.def.Model().Skins)
}

func (w *writer) writeMatrices(skins []anim.Skin) {
	models := next(&w.models, len(w.poser.models))
	if models == nil && len(w.skinning) == 0 {
		return
	}
	if models == nil {
		models = w.poser.models
	}
	w.poser.pose.Matrices(models)
	for i := range skins {
		if skinning := next(&w.skinning, len(skins[i].Joints)); skinning != nil {
			skins[i].Matrices(skinning, models)
		}
	}
}

func (w *writer) close() {
	if p := w.poser; p != nil {
		p.def.mu.Lock()
		p.def.posers, w.poser = append(p.def.posers, p), nil
		p.def.mu.Unlock()
	}
}

// poser is the scratch for posing characters of one definition. Sharing it keeps
// it in the cache.
type poser struct {
	def    *definition
	pose   *anim.Pose
	models []mgl32.Mat4
}

func (d *definition) takePoser() (p *poser) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if last := len(d.posers) - 1; last >= 0 {
		p, d.posers = d.posers[last], d.posers[:last]
		return p
	}
	s := d.Rig().Skeleton()
	return &poser{d, anim.NewPose(s), make([]mgl32.Mat4, s.Len())}
}
