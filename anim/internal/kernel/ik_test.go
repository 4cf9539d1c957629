package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
)

// figure returns a random depth-first hierarchy, mostly one long chain, and a pose of it.
func figure(r *rand.Rand) (*Hierarchy, []Row) {
	parents := make([]int32, 6+r.IntN(14))
	pose := rows(r, (len(parents)+Lanes-1)/Lanes*BlockRows, value)
	for j := range parents {
		for parents[j] = int32(j) - 1; parents[j] >= 0 && r.IntN(8) == 0; {
			parents[j] = parents[parents[j]]
		}
		block := pose[j/Lanes*BlockRows:]
		q := mgl32.Quat{W: 1, V: mgl32.Vec3{value(r), value(r), value(r)}.Mul(0.4)}.Normalize()
		for i, x := range []float32{q.V[0], q.V[1], q.V[2], q.W} {
			block[Rotation+i][j%Lanes] = x
		}
		for i := range 3 {
			if block[Scale+i][j%Lanes] = 1; r.IntN(12) == 0 {
				block[Scale+i][j%Lanes] = value(r)
			}
		}
	}
	return new(NewHierarchy(parents)), pose
}

func TestGoalsMatchTheirTwins(t *testing.T) {
	var solved, declined [4]int
	cases(t, func(r *rand.Rand, seed uint64) {
		h, got := figure(r)
		want, base := slices.Clone(got), mgl32.HomogRotate3DY(r.Float32())
		fast, slow := NewSolver(got, h, &base), NewSolver(want, h, &base)
		for range 12 {
			below := func(j int32) int32 { return min(j+1+r.Int32N(2), h.nodes[j+1].end-1) }
			joint := r.Int32N(int32(len(h.parents)))
			middle := below(joint)
			tip := below(middle)
			a, b := mgl32.Vec3{value(r), value(r), value(r)}, mgl32.Vec3{value(r), value(r), value(r)}
			if r.IntN(30) == 0 {
				a[r.IntN(3)] = []float32{float32(math.NaN()), float32(math.Inf(1)), 1e30}[r.IntN(3)]
			}
			n, x, y, kind := fast.at(joint), value(r), weight(r), r.IntN(4)
			var done bool
			var twin func(*Solver)
			switch {
			case kind == 0:
				done, twin = turnVector(&fast, n, &a, x, y), func(s *Solver) { s.turn(n, vecOf(&a), x, y) }
			case kind == 1:
				done, twin = shiftVector(&fast, n, &a, y), func(s *Solver) { s.shift(n, vecOf(&a), y) }
			case kind == 2 && tip != joint:
				done, twin = aimVector(&fast, n, fast.at(tip), &a), func(s *Solver) { s.aim(n, s.at(tip), vec{}, vecOf(&a), 1) }
			case kind == 3 && tip != middle:
				l := limb{n, fast.at(middle), fast.at(tip), fast.at(below(tip)), &a, &b, y, weight(r)}
				done, twin = reachVector(&fast, &l), func(s *Solver) { s.reach(&l) }
			default:
				continue
			}
			if done {
				solved[kind]++
			} else {
				declined[kind]++
				twin(&fast)
			}
			slow.Forget() // So this also shows that no stale space is used.
			twin(&slow)
			require.Equal(t, words(want), words(got), "seed %d, kind %d, solved %v", seed, kind, done)
		}
	})
	for kind := range solved {
		require.Greater(t, min(solved[kind], declined[kind]), 100, "kind %d: %v solved, %v declined", kind, solved, declined)
	}
}
