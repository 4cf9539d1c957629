// Package anim turns a plan of weighted clips into a pose.
//
// Conventions are glTF's: right-handed, metres, +Y up, a character faces +Z
// with its left at +X, and matrices are column-major. Angles are radians, and
// positive yaw turns from +Z towards +X. Model space is the space of the file's
// scene, with the character's root at its origin.
//
// Start with [NewSkeleton] and [Bake], or load both with package clips. Then:
//
//   - to pose one clip, use [Pose.Sample];
//   - to blend, number clips and masks in a [Rig] and give [Pose.Evaluate] a [Plan];
//   - to blend in a pose of your own making, or add an offset, put it in a [Slot];
//   - to aim or reach, add a [Goal] to the plan, or call [Pose.Solve];
//   - to have one joint follow another, use [Rig.AddConstraint];
//   - to make a clip take less memory, use [Compress];
//   - to read the result, use [Pose.Local], [Pose.Matrices] and [Skin.Matrices].
//
// Skeletons, clips, masks and finished rigs are immutable and may be shared
// among goroutines. A pose belongs to one goroutine at a time. Poses are laid
// out in blocks of eight joints, and the same plan gives the same bits on every
// platform. Methods panic on a joint, clip or mask of another rig.
package anim

import "github.com/poise/poise/anim/internal/kernel"

// Kernel names the inner loops in use: "avx2", "neon", "simd128" or "portable".
// All give the same bits. WebAssembly has "simd128" only with the build tag
// poisesimd, which needs the loader that docs/web.md describes.
func Kernel() string { return kernel.Name() }
