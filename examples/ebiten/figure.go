package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// figure skins a model's meshes on the processor, since Ebitengine has no vertex shaders.
type figure struct {
	model              *clips.Model
	joints, skinning   []mgl32.Mat4
	positions, normals []mgl32.Vec3
}

func (f *figure) draw(s *stage, pose *anim.Pose, root mgl32.Mat4) {
	f.joints = pose.Matrices(f.joints)
	for j := range f.joints {
		f.joints[j] = root.Mul4(f.joints[j])
	}
	for i := range f.model.Meshes {
		mesh := &f.model.Meshes[i]
		f.place(mesh)
		s.add(f.positions, f.normals, mesh.Indices, mgl32.Vec3(mesh.Color[:3]))
	}
}

// place puts a mesh's vertices in the world.
func (f *figure) place(mesh *clips.Mesh) {
	if mesh.Skin >= 0 {
		f.skinning = f.model.Skins[mesh.Skin].Matrices(f.skinning, f.joints)
	}

	f.positions = f.positions[:0]
	f.normals = f.normals[:0]
	for v, p := range mesh.Positions {
		m := f.joints[mesh.Joint]
		if mesh.Skin >= 0 {
			m = f.blend(mesh.Joints[v], mesh.Weights[v])
		}
		f.positions = append(f.positions, m.Mul4x1(p.Vec4(1)).Vec3())
		if mesh.Normals != nil {
			f.normals = append(f.normals, m.Mul4x1(mesh.Normals[v].Vec4(0)).Vec3())
		}
	}
}

// blend returns the weighted sum of a vertex's skinning matrices.
func (f *figure) blend(joints [4]uint16, weights [4]float32) (m mgl32.Mat4) {
	for k, weight := range weights {
		if weight == 0 {
			continue
		}
		for i, x := range &f.skinning[joints[k]] {
			m[i] += weight * x
		}
	}
	return m
}
