package main

// #include "bridge.h"
import "C"

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

// counts is how many items of each kind some characters have.
type counts struct{ roots, joints, skinJoints, morphs int }

func (n *counts) add(d *definition) {
	n.roots++
	n.joints += int(d.description.joint_count)
	n.skinJoints += int(d.description.skin_joint_count)
	n.morphs += int(d.description.morph_count)
}

func countsOf(d *definition) (n counts) {
	n.add(d)
	return n
}

// writer poses characters into a caller's buffers. Each slice is what is left of
// one, and is empty if it is not wanted.
type writer struct {
	roots, models, skinning []mgl32.Mat4
	locals                  []cTransform
	morphs                  []float32
	poser                   *poser
}

// newWriter checks that each buffer which the caller gave is long enough.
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

// wanted sets dst to a caller's buffer, unless that is NULL.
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

// write gives a character's root and pose. It poses only if more than the root is wanted.
func (w *writer) write(c *character) {
	w.writeRoot(c.Root())
	if len(w.locals)+len(w.models)+len(w.skinning)+len(w.morphs) == 0 {
		return
	}

	w.usePoser(c.def)
	c.presenter.PoseInto(w.poser.pose)
	w.writePose(w.poser.pose)
}

func (w *writer) writeRoot(r layers.Root) {
	if root := next(&w.roots, 1); root != nil {
		root[0] = r.Matrix()
	}
}

// usePoser takes a poser of a definition, unless the writer has one.
func (w *writer) usePoser(d *definition) {
	if w.poser == nil || w.poser.def != d {
		w.close()
		w.poser = d.takePoser()
	}
}

// writePose gives a pose of the poser's definition.
func (w *writer) writePose(pose *anim.Pose) {
	d := w.poser.def
	writeLocals(next(&w.locals, pose.Skeleton().Len()), pose)
	writeMorphs(next(&w.morphs, int(d.description.morph_count)), pose)
	w.writeMatrices(pose, d.Model().Skins)
}

// writeLocals fills a buffer that has room for every joint, or else none.
func writeLocals(dst []cTransform, pose *anim.Pose) {
	for j := range dst {
		dst[j] = toTransform(pose.Local(anim.Joint(j)))
	}
}

// writeMorphs fills a buffer that has room for every morph target, or else none.
func writeMorphs(dst []float32, pose *anim.Pose) {
	s := pose.Skeleton()
	for j := anim.Joint(0); len(dst) > 0; j++ {
		weights := next(&dst, len(s.Morphs(j)))
		for m := range weights {
			weights[m] = pose.Morph(j, m)
		}
	}
}

func (w *writer) writeMatrices(pose *anim.Pose, skins []anim.Skin) {
	models := next(&w.models, len(w.poser.models))
	if models == nil && len(w.skinning) == 0 {
		return
	}
	if models == nil {
		models = w.poser.models // Skinning needs them, though the caller does not.
	}

	pose.Matrices(models)
	for i := range skins {
		if skinning := next(&w.skinning, len(skins[i].Joints)); skinning != nil {
			skins[i].Matrices(skinning, models)
		}
	}
}

// close gives the poser back to its definition.
func (w *writer) close() {
	p := w.poser
	if p == nil {
		return
	}
	w.poser = nil

	p.def.mu.Lock()
	p.def.posers = append(p.def.posers, p)
	p.def.mu.Unlock()
}

// poser is the scratch for posing characters of one definition. Sharing it keeps
// it in the cache.
type poser struct {
	def    *definition
	pose   *anim.Pose
	models []mgl32.Mat4
}

// takePoser returns an idle poser, or else a new one.
func (d *definition) takePoser() *poser {
	d.mu.Lock()
	defer d.mu.Unlock()

	if last := len(d.posers) - 1; last >= 0 {
		p := d.posers[last]
		d.posers = d.posers[:last]
		return p
	}
	s := d.Rig().Skeleton()
	return &poser{def: d, pose: anim.NewPose(s), models: make([]mgl32.Mat4, s.Len())}
}
