//go:build !purego

package kernel

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"
)

//go:generate go run -C _asm . -out ../avx2_amd64.s -pkg kernel

// vector says whether the assembly is in use.
var vector = cpu.X86.HasAVX2

//go:noescape
func sharesAVX2(dst, left *Row, rows int, masks *Row, items *Item, n int)

//go:noescape
func overrideAVX2(pose, shares, a, b *Row, t float32, l *Layout)

//go:noescape
func addAVX2(pose, shares, a, b *Row, t float32, l *Layout)

//go:noescape
func normalizeAVX2(pose *Row, blocks int)

//go:noescape
func localsAVX2(dst, pose *Row, blocks int, matrices *mgl32.Mat4)

//go:noescape
func chainAVX2(dst *mgl32.Mat4, locals *Row, links *link, roots, children int, base *mgl32.Mat4)

//go:noescape
func skinAVX2(dst, model *mgl32.Mat4, joints *int32, inverseBind *mgl32.Mat4, n int)

//go:noescape
func trendAVX2(pose, other *Row, blocks int, at, span float32)

//go:noescape
func offsetsAVX2(first, second, from, fromRate, to, toRate *Row, blocks int)

//go:noescape
func coastAVX2(pose, first, second *Row, blocks int, t, share float32)

//go:noescape
func turnAVX2(s *Solver, joint nodeAt, axis *mgl32.Vec3, sin, cos float32) bool

//go:noescape
func shiftAVX2(s *Solver, joint nodeAt, by *mgl32.Vec3, part float32) bool

//go:noescape
func aimAVX2(s *Solver, joint, tip nodeAt, target *mgl32.Vec3) bool

//go:noescape
func reachAVX2(s *Solver, l *limb) bool
