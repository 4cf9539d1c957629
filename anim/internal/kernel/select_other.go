//go:build !amd64 || purego

package kernel

import "github.com/go-gl/mathgl/mgl32"

const vector = false

// These stand in for the assembly so that the calls compile; none is reached.

func sharesAVX2(_, _ *Row, _ int, _ *Row, _ *Item, _ int)               {}
func overrideAVX2(_, _, _, _ *Row, _ float32, _ *Layout)                {}
func addAVX2(_, _, _, _ *Row, _ float32, _ *Layout)                     {}
func normalizeAVX2(_ *Row, _ int)                                       {}
func localsAVX2(_, _ *Row, _ int, _ *mgl32.Mat4)                        {}
func chainAVX2(_ *mgl32.Mat4, _ *Row, _ *link, _, _ int, _ *mgl32.Mat4) {}
func skinAVX2(_, _ *mgl32.Mat4, _ *int32, _ *mgl32.Mat4, _ int)         {}

func trendAVX2(_, _ *Row, _ int, _, _ float32)    {}
func offsetsAVX2(_, _, _, _, _, _ *Row, _ int)    {}
func coastAVX2(_, _, _ *Row, _ int, _, _ float32) {}

func turnAVX2(_ *Solver, _ nodeAt, _ *mgl32.Vec3, _, _ float32) bool { return false }
func shiftAVX2(_ *Solver, _ nodeAt, _ *mgl32.Vec3, _ float32) bool   { return false }
func aimAVX2(_ *Solver, _, _ nodeAt, _ *mgl32.Vec3) bool             { return false }
func reachAVX2(_ *Solver, _ *limb) bool                              { return false }
