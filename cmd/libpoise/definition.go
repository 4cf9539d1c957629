package main

// #include "bridge.h"
import "C"

import (
	"sync"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/fault"
)

var definitions = table[definition]{kind: 'D'}

// definition is a loaded definition with what the library keeps for it.
type definition struct {
	*poise.Definition
	description cDescription
	blocks      []unsafe.Pointer // The C memory that the description points to.

	mu     sync.Mutex
	posers []*poser // Idle ones. There are as many as threads have posed at once.
}

func newDefinition(out *cDefinition, load func() (*poise.Definition, error)) error {
	if out == nil {
		return null("definition")
	}
	loaded, err := load()
	if err != nil {
		return err
	}
	e := &entry[definition]{value: definition{Definition: loaded}}
	d := &e.value
	d.describeJoints()
	d.describeSkins()
	d.describeContent()
	handle := definitions.add(e)
	if handle == 0 {
		d.free()
		return fault.Errorf(fault.Full, "there are %d definitions already", mostSlots)
	}
	*out = cDefinition(handle)
	return nil
}

// stale returns the error for a handle that its table lacks.
func stale(what string, kind uint8, handle uint64) error {
	switch {
	case handle == 0:
		return fault.Errorf(fault.Handle, "the %s is null", what)
	case uint8(handle>>(indexBits+generationBits)) != kind:
		return fault.Errorf(fault.Handle, "%#x is not the handle of a %s", handle, what)
	}
	return fault.Errorf(fault.Handle, "the %s %#x has been freed", what, handle)
}

func withDefinition(h cDefinition, find func(uint64) *definition, body func(*definition) error) cStatus {
	return guard(func() error {
		d := find(uint64(h))
		if d == nil {
			return stale("definition", definitions.kind, uint64(h))
		}
		return body(d)
	})
}

//export poise_describe
func poise_describe(h C.poise_definition, out *C.poise_description) C.poise_status {
	return withDefinition(h, definitions.find, func(d *definition) error { return write("description", out, &d.description) })
}

//export poise_definition_free
func poise_definition_free(h C.poise_definition) C.poise_status {
	return withDefinition(h, definitions.remove, func(d *definition) error {
		d.free()
		return nil
	})
}

// free leaves the description's counts, which characters go on using.
func (d *definition) free() {
	for _, block := range d.blocks {
		C.free(block)
	}
	d.blocks = nil
}

// keep copies items into C memory, as a type that is laid out as theirs is.
func keep[CT, T any](d *definition, items []T) *CT {
	if len(items) == 0 {
		return nil
	}
	block := C.CBytes(bytesOf(&items[0], uintptr(len(items))*unsafe.Sizeof(items[0])))
	d.blocks = append(d.blocks, block)
	return (*CT)(block)
}

func (d *definition) keepStrings(all []string) (cSize, **C.char) {
	var a arena
	a.reset(sizeOf(all...))
	d.blocks = append(d.blocks, unsafe.Pointer(unsafe.SliceData(a.memory)))
	pointers := make([]*C.char, len(all))
	for i, s := range all {
		pointers[i] = a.add(s)
	}
	return cSize(len(all)), keep[*C.char](d, pointers)
}

func (d *definition) describeJoints() {
	model, out := d.Model(), &d.description
	s := model.Skeleton
	var names, morphNames []string
	var parents, nodes, morphJoints []anim.Joint
	var rest []cTransform
	var morphRest []float32
	for j := range anim.Joint(s.Len()) {
		names, parents, nodes = append(names, s.Name(j)), append(parents, s.Parent(j)), append(nodes, anim.Joint(s.Node(j)))
		rest = append(rest, toTransform(s.Rest(j)))
		for _, m := range s.Morphs(j) {
			morphNames, morphJoints, morphRest = append(morphNames, m.Name), append(morphJoints, j), append(morphRest, m.Rest)
		}
	}
	roles := make([]string, s.Len())
	for _, role := range anim.Roles() {
		if j := model.Humanoid.Joint(role); j != anim.NoJoint {
			roles[j] = role.String()
		}
	}
	out.joint_count, out.joint_names = d.keepStrings(names)
	_, out.joint_roles = d.keepStrings(roles)
	out.joint_parents, out.joint_nodes, out.rest = keep[C.int32_t](d, parents), keep[C.int32_t](d, nodes), keep[cTransform](d, rest)
	*(*mgl32.Mat4)(unsafe.Pointer(&out.base)) = s.Base()
	out.morph_count, out.morph_names = d.keepStrings(morphNames)
	out.morph_joints, out.morph_rest = keep[C.int32_t](d, morphJoints), keep[C.float](d, morphRest)
}

func (d *definition) describeSkins() {
	var names []string
	var joints []anim.Joint
	var binds []mgl32.Mat4
	starts, out := []int32{0}, &d.description
	for _, skin := range d.Model().Skins {
		names, joints, binds = append(names, skin.Name), append(joints, skin.Joints...), append(binds, skin.InverseBind...)
		starts = append(starts, int32(len(joints)))
	}
	out.skin_count, out.skin_names = d.keepStrings(names)
	out.skin_starts, out.skin_joint_count = keep[C.int32_t](d, starts), cSize(len(joints))
	out.skin_joints, out.inverse_binds = keep[C.int32_t](d, joints), keep[C.poise_mat4](d, binds)
}

func (d *definition) describeContent() {
	out := &d.description
	out.action_count, out.actions = d.keepStrings(d.Actions())
	out.port_count, out.ports = d.keepStrings(d.New(0).Ports())
	if c := d.Controller(); c != nil {
		out.machine_count, out.machines = d.keepStrings(c.Ports())
	}
	var warnings []string
	for _, w := range d.Model().Warnings {
		warnings = append(warnings, w.String())
	}
	out.warning_count, out.warnings = d.keepStrings(warnings)
	if c := d.Conversation(); c != nil && c.Format() != nil {
		f := c.Format()
		out.stream_joint_count, out.stream_joints = cSize(len(f.Joints())), keep[C.int32_t](d, f.Joints())
		out.stream_frame_size, out.stream_rate = cSize(f.Size()), C.double(f.Rate())
	}
}
