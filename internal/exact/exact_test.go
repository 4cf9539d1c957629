package exact

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		x, y := r.NormFloat64()*10, r.NormFloat64()*10
		require.InDelta(t, math.Sin(x), Sin(x), 1e-10, "sin %g", x)
		require.InDelta(t, math.Cos(x), Cos(x), 1e-10, "cos %g", x)
		require.InDelta(t, math.Atan2(y, x), Atan2(y, x), 1e-10, "atan2 %g %g", y, x)
		require.InDelta(t, math.Acos(math.Cos(x)), Acos(math.Cos(x)), 1e-10, "acos of cos %g", x)
		require.InEpsilon(t, math.Exp(x), Exp(x), 1e-10, "exp %g", x)
		require.InDelta(t, math.Remainder(x, 2*math.Pi), Wrap(x), 1e-12, "wrap %g", x)
	}
}

func TestConversionsSaturate(t *testing.T) {
	assert.Equal(t, MaxDuration, Duration(math.Inf(1)))
	assert.Equal(t, -MaxDuration, Duration(-1e300))
	assert.EqualValues(t, 123_457_000, Authored(0.1234567))
	assert.Zero(t, Clamp(math.NaN(), 0, 1))
	assert.Less(t, Frac(-1e-20), 1.0)
}

func TestRotations(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	vec := func() Vec { return Vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()} }
	for range 2000 {
		a, b := vec(), vec()
		q := AxisAngle(vec().Unit(), r.Float64()*math.Pi)
		require.Less(t, Between(a, b).Rotate(a).Angle(b), 1e-8)
		require.Less(t, Between(a, a.Scale(-2)).Rotate(a).Angle(a.Scale(-1)), 1e-8)
		require.Less(t, Basis(q.Rotate(Left), q.Rotate(Up), q.Rotate(Forward)).Angle(q), 1e-8)
		require.InDelta(t, 0.3*Identity.Angle(q), Identity.Angle(Identity.Slerp(q.Scale(-1), 0.3)), 1e-7)
	}
	assert.InDelta(t, 1, Forward.Turned(math.Pi/2).X, 1e-12, "positive yaw turns towards +X")
	assert.InDelta(t, 1, AxisAngle(Up, math.Pi/2).Rotate(Forward).X, 1e-9)
}

func TestRepeatIsRepeatedThen(t *testing.T) {
	move := Place{Vec{0.3, 0, 1}, 0.4}
	var total Place
	for n := range int64(12) {
		assert.Less(t, move.Repeat(n).Position.Sub(total.Position).Len(), 1e-8)
		assert.Less(t, total.Then(move.Repeat(-n)).Position.Len(), 1e-8)
		total = total.Then(move)
	}
}

func TestRandIsSplitMix64(t *testing.T) {
	r := Rand(1234567)
	assert.EqualValues(t, uint64(6457827717110365317), r.next(), "the published first output for this seed")
	assert.NotEqual(t, NewRand(1, "talk"), NewRand(1, "idle"))
}
