//go:build js && wasm

package main

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
)

// matrices is scratch that all characters share.
var matrices []mgl32.Mat4

//go:wasmexport pose
func pose(id uint32) int32 {
	return on(id, func(c *character) error {
		putMatrices(c.presenter.Pose())
		return nil
	})
}

//go:wasmexport locals
func locals(id uint32) int32 {
	return on(id, func(c *character) error {
		putLocals(c.presenter.Pose())
		return nil
	})
}

// putMatrices gives the matrices and then the morph weights, both in the order of the nodes.
func putMatrices(p *anim.Pose) {
	s := p.Skeleton()
	matrices = p.Matrices(matrices)
	for node := range s.Len() {
		putFloats(matrices[s.Joint(node)][:]...)
	}
	putMorphs(p)
}

// putLocals is putMatrices with each joint's translation, rotation and scale in its parent.
func putLocals(p *anim.Pose) {
	s := p.Skeleton()
	for node := range s.Len() {
		local := p.Local(s.Joint(node))
		putFloats(local.Translation[:]...)
		putFloats(local.Rotation.X(), local.Rotation.Y(), local.Rotation.Z(), local.Rotation.W)
		putFloats(local.Scale[:]...)
	}
	putMorphs(p)
}

func putMorphs(p *anim.Pose) {
	for j, m := range morphsOf(p.Skeleton()) {
		putFloats(p.Morph(j, m))
	}
}

// morphsOf visits each morph target by its joint and its number there, in the order of the nodes.
func morphsOf(s *anim.Skeleton) iter.Seq2[anim.Joint, int] {
	return func(yield func(anim.Joint, int) bool) {
		for node := range s.Len() {
			j := s.Joint(node)
			for m := range s.Morphs(j) {
				if !yield(j, m) {
					return
				}
			}
		}
	}
}

//go:wasmexport newPresenter
func newPresenter(of, id uint32) int32 {
	return on(of, func(c *character) error {
		objects.add(id, poise.NewPresenter(c.Character))
		return nil
	})
}

//go:wasmexport capture
func capture(id uint32) int32 {
	return on(id, func(p *poise.Presenter) error {
		p.Capture()
		return nil
	})
}

//go:wasmexport cut
func cut(id uint32) int32 {
	return on(id, func(p *poise.Presenter) error {
		p.Cut()
		return nil
	})
}

//go:wasmexport at
func at(id uint32, seconds float64) int32 { return present(id, seconds, putMatrices) }

//go:wasmexport localsAt
func localsAt(id uint32, seconds float64) int32 { return present(id, seconds, putLocals) }

// present gives a pose and then a root.
func present(id uint32, seconds float64, putPose func(*anim.Pose)) int32 {
	return on(id, func(p *poise.Presenter) error {
		t, err := duration(seconds)
		if err != nil {
			return err
		}

		shown, r := p.At(t)
		putPose(shown)
		putRoot(r)
		return nil
	})
}
