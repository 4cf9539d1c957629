package anim_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/testtools"
)

// This file is a slow float64 reading of glTF's sampling rules and of the plan's
// blending rules. It shares no arithmetic with the package.

type refJoint struct {
	t, s   mgl64.Vec3
	r      mgl64.Quat
	morphs []float64
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func wideQuat(q mgl32.Quat) mgl64.Quat { return mgl64.Quat{W: float64(q.W), V: wide(q.V)} }

func quatOf(v []float64) mgl64.Quat { return mgl64.Quat{W: v[3], V: mgl64.Vec3(v[:3])}.Normalize() }

func refRest(s *anim.Skeleton) []refJoint {
	pose := make([]refJoint, s.Len())
	for j := range anim.Joint(s.Len()) {
		rest := s.Rest(j)
		pose[j] = refJoint{t: wide(rest.Translation), s: wide(rest.Scale), r: wideQuat(rest.Rotation)}
		for _, m := range s.Morphs(j) {
			pose[j].morphs = append(pose[j].morphs, float64(m.Rest))
		}
	}
	return pose
}

func refChannel(c anim.Channel, at time.Duration) []float64 {
	parts := 1
	if c.Interpolation == anim.CubicSpline {
		parts = 3
	}
	width := len(c.Values) / len(c.Times) / parts
	get := func(key, part int) (v []float64) {
		for _, x := range c.Values[(key*parts+parts/2+part)*width:][:width] {
			v = append(v, float64(x))
		}
		return v
	}
	k := 0
	for k+1 < len(c.Times) && c.Times[k+1] <= at {
		k++
	}
	if k+1 == len(c.Times) || at <= c.Times[k] || c.Interpolation == anim.Step {
		return get(k, 0)
	}
	span := (c.Times[k+1] - c.Times[k]).Seconds()
	u, a, b := (at-c.Times[k]).Seconds()/span, get(k, 0), get(k+1, 0)
	if c.Property == anim.Rotation && c.Interpolation == anim.Linear {
		p, q := quatOf(a), quatOf(b)
		if p.Dot(q) < 0 {
			q = q.Scale(-1)
		}
		arc := math.Max(math.Acos(math.Min(p.Dot(q), 1)), 1e-9)
		r := p.Scale(math.Sin((1 - u) * arc)).Add(q.Scale(math.Sin(u * arc)))
		return []float64{r.V[0] / arc, r.V[1] / arc, r.V[2] / arc, r.W / arc}
	}
	for i := range a {
		if c.Interpolation == anim.Linear {
			a[i] += u * (b[i] - a[i])
			continue
		}
		a[i] = (2*u*u*u-3*u*u+1)*a[i] + (u*u*u-2*u*u+u)*span*get(k, 1)[i] + (-2*u*u*u+3*u*u)*b[i] + (u*u*u-u*u)*span*get(k+1, -1)[i]
	}
	return a
}

func refSample(s *anim.Skeleton, a anim.Animation, at time.Duration) []refJoint {
	pose := refRest(s)
	for _, c := range a.Channels {
		switch v, j := refChannel(c, at), &pose[c.Joint]; c.Property {
		case anim.Translation:
			j.t = mgl64.Vec3(v)
		case anim.Rotation:
			j.r = quatOf(v)
		case anim.Scale:
			j.s = mgl64.Vec3(v)
		case anim.Weights:
			j.morphs = v
		}
	}
	return pose
}

type refEntry struct {
	pose, reference []refJoint // The second is nil for an override.
	weight          float64
	mask            []float64
	rank            int
}

func refShares(entries []refEntry, j int) (shares []float64, left float64) {
	cover := map[int]float64{}
	for _, e := range entries {
		if e.reference == nil {
			cover[e.rank] += e.weight * e.mask[j]
		}
	}
	left = 1
	for _, e := range entries {
		share := e.weight * e.mask[j]
		for rank, c := range cover {
			if rank > e.rank {
				share *= 1 - min(c, 1)
			}
		}
		if e.reference == nil {
			share /= max(cover[e.rank], 1)
			left -= share
		}
		shares = append(shares, share)
	}
	return shares, left
}

func refBlend(s *anim.Skeleton, entries []refEntry) []refJoint {
	rest, pose := refRest(s), make([]refJoint, s.Len())
	for j := range pose {
		out := &pose[j]
		out.morphs = make([]float64, len(rest[j].morphs))
		addLinear := func(from refJoint, w float64) {
			out.t, out.s = out.t.Add(from.t.Mul(w)), out.s.Add(from.s.Mul(w))
			for m := range out.morphs {
				out.morphs[m] += w * from.morphs[m]
			}
		}
		override := func(from refJoint, w float64) {
			if addLinear(from, w); out.r.Dot(from.r) < 0 {
				w = -w
			}
			out.r = out.r.Add(from.r.Scale(w))
		}
		shares, left := refShares(entries, j)
		for i, e := range entries {
			if e.reference == nil {
				override(e.pose[j], shares[i])
			}
		}
		override(rest[j], left)
		for i, e := range entries {
			if e.reference != nil {
				addLinear(e.pose[j], shares[i])
				addLinear(e.reference[j], -shares[i])
				d := e.reference[j].r.Inverse().Mul(e.pose[j].r)
				out.r = out.r.Mul(d.Scale(math.Copysign(shares[i], d.W)).Add(mgl64.QuatIdent().Scale(1 - shares[i])))
			}
		}
		out.r = out.r.Normalize()
	}
	return pose
}

// requireNear holds a pose to a multiple of the promised accuracy.
func requireNear(t *testing.T, want []refJoint, got *anim.Pose, slack float64, seed uint64) {
	t.Helper()
	s := got.Skeleton()
	matrices, model, turns := got.Matrices(nil), make([]mgl64.Mat4, s.Len()), make([]mgl64.Quat, s.Len())
	for j := range anim.Joint(s.Len()) {
		w := want[j]
		model[j], turns[j] = mgl64.Translate3D(w.t.Elem()).Mul4(w.r.Mat4()).Mul4(mgl64.Scale3D(w.s.Elem())), w.r
		if p := s.Parent(j); p != anim.NoJoint {
			model[j], turns[j] = model[p].Mul4(model[j]), turns[p].Mul(w.r)
		}
		off := model[j].Col(3).Vec3().Sub(wide(matrices[j].Col(3).Vec3())).Len()
		require.LessOrEqual(t, off, slack*0.0002*s.Size(), "seed %d: joint %d is %.3f mm off", seed, j, 1000*off)
		angle := 2 * turns[j].Inverse().Mul(wideQuat(got.Orientation(j))).V.Len()
		require.LessOrEqual(t, angle, slack*0.002, "seed %d: joint %d's rotation", seed, j)
		for i := range 12 {
			require.InDelta(t, model[j][i], matrices[j][i], slack*0.004, "seed %d: joint %d's matrix", seed, j)
		}
		for m, weight := range w.morphs {
			require.InDelta(t, weight, got.Morph(j, m), slack*0.001, "seed %d: joint %d's morph %d", seed, j, m)
		}
	}
}

func randomVec(r *rand.Rand, size float32) mgl32.Vec3 {
	return mgl32.Vec3{r.Float32() - 0.5, r.Float32() - 0.5, r.Float32() - 0.5}.Mul(2 * size)
}

func randomTurn(r *rand.Rand, most float32) mgl32.Quat {
	return mgl32.QuatRotate(r.Float32()*most, randomVec(r, 1).Normalize())
}

// randomSkeleton has its nodes out of order, and often a partly filled last block.
func randomSkeleton(r *rand.Rand) *anim.Skeleton {
	n := 4 + r.IntN(18)
	place, nodes := r.Perm(n), make([]anim.Node, n)
	for i := range n {
		node := &nodes[place[i]]
		node.Parent, node.Rest = -1, anim.Transform{Translation: randomVec(r, 0.4), Rotation: randomTurn(r, 3), Scale: mgl32.Vec3{1, 1, 1}}
		if i > 0 && r.IntN(12) > 0 {
			node.Parent = place[i-1-r.IntN(min(i, 3))]
		}
		for r.IntN(3) == 0 {
			node.Morphs = append(node.Morphs, anim.Morph{Rest: r.Float32()})
		}
	}
	return must(anim.NewSkeleton(nodes))
}

// randomAnimation keys rotations up to swing from the rest pose, with either sign.
func randomAnimation(r *rand.Rand, s *anim.Skeleton, swing float32) (a anim.Animation) {
	for j := range anim.Joint(s.Len()) {
		for p := range anim.Weights + 1 {
			if r.IntN(3) == 0 || p == anim.Weights && len(s.Morphs(j)) == 0 || p == anim.Scale && r.IntN(3) > 0 {
				continue
			}
			c := anim.Channel{Joint: j, Property: p, Interpolation: anim.Interpolation(r.IntN(3))}
			at := time.Duration(r.IntN(2)) * 40 * time.Millisecond
			for range 1 + r.IntN(4) {
				c.Times, at = append(c.Times, at), at+time.Duration(r.IntN(6))*70*time.Millisecond
				v := randomValue(r, s, &c, swing)
				if c.Interpolation == anim.CubicSpline {
					tangent := make([]float32, len(v))
					tangent[0] = r.Float32() * swing / 4
					v = append(append(append([]float32{}, tangent...), v...), tangent...)
				}
				c.Values = append(c.Values, v...)
			}
			a.Channels = append(a.Channels, c)
		}
	}
	return a
}

func randomValue(r *rand.Rand, s *anim.Skeleton, c *anim.Channel, swing float32) (v []float32) {
	rest := s.Rest(c.Joint)
	switch c.Property {
	case anim.Translation:
		t := rest.Translation.Add(randomVec(r, 0.1))
		return t[:]
	case anim.Scale:
		scale := rest.Scale.Add(randomVec(r, 0.1))
		return scale[:]
	case anim.Rotation:
		q := rest.Rotation.Mul(randomTurn(r, swing))
		if c.Interpolation != anim.CubicSpline && r.IntN(2) == 0 {
			q = q.Scale(-1)
		}
		return append(q.V[:], q.W)
	}
	for range s.Morphs(c.Joint) {
		v = append(v, r.Float32())
	}
	return v
}

func must[T any](v T, err error) T { return testtools.Must(v, err) }
