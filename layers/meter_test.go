package layers_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// meterSyllables is a 200 Hz voice that swells four times a second to the level
// of a usual vowel, with the same sound in every channel.
func meterSyllables(rate, channels int, seconds float64) (samples []int16) {
	for i := range int(seconds * float64(rate)) {
		t := float64(i) / float64(rate)
		swell := exact.Sin(4 * math.Pi * t)
		samples = append(samples, slices.Repeat([]int16{int16(8000 * swell * swell * exact.Sin(400*math.Pi*t))}, channels)...)
	}
	return samples
}

func meterOf(t testing.TB, rate, channels int, chunks ...[]int16) *layers.Meter {
	m, err := layers.NewMeter(rate, channels)
	require.NoError(t, err)
	for _, chunk := range chunks {
		require.NoError(t, m.WriteInt16(chunk))
	}
	return m
}

// meterCurve plays a meter out, and returns its energy every 100 ms.
func meterCurve(m *layers.Meter, tickRate int) (curve []float32) {
	m.End()
	for stepper := (poise.Stepper{Rate: tickRate}); ; {
		r := m.Read(stepper.Next())
		if !r.Playing {
			return curve
		}
		if r.Playhead%(100*time.Millisecond) == 0 {
			curve = append(curve, r.Energy)
		}
	}
}

func TestMeterGivesTheSameBitsWhateverTheChunksAndTicks(t *testing.T) {
	sound := meterSyllables(22050, 2, 1)
	want := meterCurve(meterOf(t, 22050, 2, sound), 60)
	require.Len(t, want, 10)
	assert.InDelta(t, 0.8, slices.Max(want), 0.1)
	for _, size := range []int{1, 7, 441, 4096} {
		for _, tickRate := range []int{30, 240} {
			m := meterOf(t, 22050, 2, slices.Collect(slices.Chunk(sound, size))...)
			assert.Equal(t, want, meterCurve(m, tickRate), "chunks of %d at %d Hz", size, tickRate)
		}
	}
	m := meterOf(t, 22050, 2)
	for _, x := range sound {
		require.NoError(t, m.Write([]float32{float32(x) / 32768}))
	}
	assert.Equal(t, want, meterCurve(m, 60), "as floats")
}

func TestMeterHearsTheSameInAnyFormat(t *testing.T) {
	want := meterCurve(meterOf(t, 48000, 1, meterSyllables(48000, 1, 1)), 60)
	for _, format := range [][2]int{{8000, 1}, {11025, 2}, {44100, 6}} {
		rate, channels := format[0], format[1]
		sound := meterSyllables(rate, channels, 1)
		for i := range sound {
			sound[i] = sound[i]*int16(1-i%channels%2*2) + 3000 // Opposite phases, on an offset.
		}
		assert.InDeltaSlice(t, want, meterCurve(meterOf(t, rate, channels, sound), 60), 0.01, format)
	}
	assert.Equal(t, make([]float32, 10), meterCurve(meterOf(t, 8000, 1, slices.Repeat([]int16{20, -20}, 4000)), 60), "a faint hiss")
}

func TestMeterWaitsForSoundAndKnowsTheTimeLeftAfterTheEnd(t *testing.T) {
	const ms = time.Millisecond
	m, second := meterOf(t, 8000, 1), meterSyllables(8000, 1, 1)
	assert.Equal(t, layers.MeterReading{Left: layers.Never}, m.Read(time.Second))
	require.NoError(t, m.WriteInt16(second))
	assert.Zero(t, m.Read(5*time.Second).Playhead)
	assert.Equal(t, layers.MeterReading{Playhead: time.Second, Left: layers.Never, Playing: true}, m.Read(time.Second))
	require.NoError(t, m.WriteInt16(second))
	m.End()
	assert.Equal(t, time.Second, m.Read(0).Left)

	require.NoError(t, m.SetPlayhead(130*ms))
	r := m.Read(70 * ms)
	assert.Equal(t, 1870*ms, r.Left)
	assert.Greater(t, r.Energy, float32(0.7))
	assert.Equal(t, 200*ms, m.Read(-ms).Playhead)
	require.NoError(t, m.SetPlayhead(time.Hour))
	assert.Equal(t, layers.MeterReading{Playhead: time.Hour}, m.Read(ms))
}

func TestMeterRefusesBadInputAndChangesNothing(t *testing.T) {
	_, err := layers.NewMeter(0, 1)
	assert.ErrorContains(t, err, "sample rate")
	_, err = layers.NewMeter(8000, 0)
	assert.ErrorContains(t, err, "channels")

	m := meterOf(t, 8000, 1)
	assert.ErrorContains(t, m.Write([]float32{1, float32(math.NaN())}), "sample 1 ")
	assert.Error(t, m.SetPlayhead(-1))
	_, err = m.Drive(poise.Mannequin().New(0), -1)
	assert.ErrorContains(t, err, "dt")
	assert.Equal(t, layers.MeterReading{Left: layers.Never}, m.Read(0))

	for _, closer := range []func(*layers.Meter){(*layers.Meter).End, (*layers.Meter).Cancel} {
		m = meterOf(t, 8000, 1)
		closer(m)
		assert.ErrorIs(t, m.Write([]float32{1}), layers.ErrMeterClosed)
	}
}

func TestMeterKeepsABoundedWayAheadForEver(t *testing.T) {
	m, minute := meterOf(t, 1000, 1), meterSyllables(1000, 1, 60)
	for range 43 {
		require.NoError(t, m.WriteInt16(minute))
	}
	require.ErrorContains(t, m.WriteInt16(minute), "more than 43 minutes ahead")
	m.Read(130 * time.Millisecond)
	want := m.Read(0).Energy
	require.Positive(t, want)
	for range 50 {
		require.Equal(t, want, m.Read(time.Minute).Energy)
		require.NoError(t, m.WriteInt16(minute))
	}
	require.NoError(t, m.SetPlayhead(130*time.Millisecond))
	assert.Zero(t, m.Read(0).Energy, "the start has been dropped")
}

// meterTick drives and ticks a character, and returns how many beats fell.
func meterTick(t testing.TB, m *layers.Meter, c *poise.Character, ticks int) (beats int) {
	for range ticks {
		_, err := m.Drive(c, time.Second/50)
		require.NoError(t, err)
		require.NoError(t, c.Tick(time.Second/50))
		for _, e := range c.Events() {
			if e.Type == layers.EventBeat {
				beats++
			}
		}
	}
	return beats
}

func TestMeterDrivesTalkFromSoundAlone(t *testing.T) {
	m, c := meterOf(t, 8000, 1), poise.Mannequin().New(1)
	meterTick(t, m, c, 10)
	assert.Equal(t, layers.Idle, c.Dialogue())

	require.NoError(t, m.WriteInt16(meterSyllables(8000, 1, 4)))
	m.End()
	assert.GreaterOrEqual(t, meterTick(t, m, c, 150), 2)
	during, _ := c.Weight(layers.PortTalk)
	assert.Greater(t, during, float32(0.4))

	meterTick(t, m, c, 50)
	late, _ := c.Weight(layers.PortTalk)
	assert.Equal(t, layers.Speaking, c.Dialogue())
	assert.Less(t, late, 0.7*during, "the gesture winds down before the end")
	meterTick(t, m, c, 1)
	assert.Equal(t, layers.Idle, c.Dialogue())

	require.NoError(t, c.SetDialogue(layers.Speaking))
	meterTick(t, m, c, 1)
	assert.Equal(t, layers.Speaking, c.Dialogue(), "a spent meter has no say")
}

func TestMeterCancelInterruptsUnlessTheHostHasChosenAState(t *testing.T) {
	for state, want := range map[layers.Dialogue]layers.Dialogue{layers.Speaking: layers.Interrupted, layers.Listening: layers.Listening} {
		m, c := meterOf(t, 8000, 1, meterSyllables(8000, 1, 4)), poise.Mannequin().New(1)
		meterTick(t, m, c, 10)
		require.NoError(t, c.SetDialogue(state))
		meterTick(t, m, c, 10)
		m.Cancel()
		meterTick(t, m, c, 1)
		assert.Equal(t, want, c.Dialogue())
	}
}

func TestMeterDriveAllocatesNothing(t *testing.T) {
	m, c := meterOf(t, 8000, 1, meterSyllables(8000, 1, 4)), poise.Mannequin().New(1)
	m.End()
	assert.Zero(t, testing.AllocsPerRun(300, func() { _, _ = m.Drive(c, time.Second/50) }))
}

func TestMeterTakesSoundFromAnotherGoroutine(t *testing.T) {
	sound := meterSyllables(8000, 1, 2)
	m, whole := meterOf(t, 8000, 1), meterOf(t, 8000, 1, sound)
	go func() {
		for chunk := range slices.Chunk(sound, 80) {
			assert.NoError(t, m.WriteInt16(chunk))
			runtime.Gosched()
		}
		m.End()
	}()
	for r := m.Read(0); r.Left != 0; r = m.Read(time.Millisecond) {
		// Until the writer is ahead, there is nothing to hear.
		if require.NoError(t, whole.SetPlayhead(r.Playhead)); r.Energy != 0 || r.Left != layers.Never {
			require.Equal(t, whole.Read(0).Energy, r.Energy, r.Playhead)
		}
		runtime.Gosched()
	}
	assert.Equal(t, 2*time.Second, m.Read(0).Playhead)
}

func ExampleMeter() {
	character := poise.Mannequin().New(1)
	meter, _ := layers.NewMeter(16000, 1)
	_ = meter.WriteInt16(make([]int16, 8000)) // Usually on the synthesizer's goroutine.
	meter.End()

	const dt = 200 * time.Millisecond
	for playing := true; playing; {
		playing, _ = meter.Drive(character, dt)
		_ = character.Tick(dt)
		fmt.Println(character.Now(), character.Dialogue())
	}
	// Output:
	// 200ms speaking
	// 400ms speaking
	// 600ms speaking
	// 800ms idle
}
