package mannequin

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// narrowed is the mannequin's skeleton with the guide's shoulders.
var narrowed = sync.OnceValue(func() *anim.Skeleton {
	narrow := nodes()
	for _, side := range sides {
		j := on(side, upperArm)
		narrow[j].Rest.Translation = offset(j).Add(mirrored(side, Narrowing)).Vec3()
	}
	return must(anim.NewSkeleton(narrow))
})

var bakedMoves = sync.OnceValue(func() []*anim.Clip { return bake(narrowed(), moves()) })

// eachFrame calls a function with a move's poses, 60 to the second.
func eachFrame(c *anim.Clip, visit func(seconds float64, f frame)) {
	pose := anim.NewPose(narrowed())
	for t := 0.0; t <= exact.Seconds(c.Duration()); t += 1.0 / 60 {
		pose.Sample(c, exact.Duration(t))
		visit(t, pose.Matrices(nil))
	}
}

func TestMovesKeepTheLimbsOutOfTheBody(t *testing.T) {
	for _, c := range bakedMoves() {
		var worst, when float64
		var where string
		eachFrame(c, func(seconds float64, f frame) {
			if depth, piece := f.overlap(); depth > worst {
				worst = depth
				when = seconds
				where = piece
			}
		})
		assert.Less(t, worst, 12*mm, "%s at %.2f s: %s", c.Name(), when, where)
	}
}

func TestMovesKeepPlantedFeetStill(t *testing.T) {
	for _, c := range bakedMoves() {
		if c.Name() == "Sprint" || c.Name() == "CrouchWalk" {
			continue // They run in place.
		}

		var last frame
		var dragged [2]float64
		eachFrame(c, func(_ float64, f frame) {
			for _, side := range sides {
				ball := f.sole(side)[1]
				if last != nil && max(ball.Y, last.sole(side)[1].Y) < mm {
					dragged[side] += ball.Sub(last.sole(side)[1]).Len()
				}
			}
			last = f
		})
		assert.Less(t, max(dragged[0], dragged[1]), 12*mm, c.Name())
	}
}

func TestAttacksChain(t *testing.T) {
	for _, pair := range [][2]motion{{forehand(), backhand()}, {backhand(), overhead()}} {
		end := pair[0].at(comboTime)
		start := pair[1].at(0)
		for _, side := range sides {
			assert.Less(t, end.feet[side].ankle.Sub(end.travel).Sub(start.feet[side].ankle).Len(), mm)
		}

		a := end.solve()
		b := start.solve()
		for j := range jointCount {
			assert.Less(t, exact.Degrees(a.local[j].Angle(b.local[j])), 1.0, bones[j].name)
		}
	}
}
