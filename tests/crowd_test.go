package tests

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/layers"
)

const frame = 20 * time.Millisecond

func TestACrowdGivesWhatItsCharactersWouldAlone(t *testing.T) {
	const size = 45
	def := must(poise.Load(everything))
	for _, threads := range []int{1, 2, 5, 0} { // With none, the test is the job system.
		var monkeys, twins [size]*statetest.Monkey
		poke := func(m *statetest.Monkey, c *poise.Character) {
			if m.IntN(10) == 0 {
				assert.NoError(t, m.Poke(c))
			}
		}
		crowd := must(def.NewCrowd(poise.CrowdOptions{Capacity: size, Threads: threads, Before: func(m poise.Member, c *poise.Character) { poke(monkeys[m.Index()], c) }}))
		jobs, random := []*poise.Job{crowd.NewJob(), crowd.NewJob(), crowd.NewJob()}, statetest.NewMonkey(def, 0)
		var members [size]poise.Member
		var alone [size]*poise.Character
		for tick := range 120 {
			crowd.Remove(members[random.IntN(size)])
			for crowd.Len() < size-tick%3 {
				seed := random.Uint64()
				m := must(crowd.Add(seed))
				i := m.Index()
				members[i], alone[i], monkeys[i], twins[i] = m, def.New(seed), statetest.NewMonkey(def, seed), statetest.NewMonkey(def, seed)
				crowd.PoseEvery(m, []int{1, 1, 4, 0}[i%4])
			}
			if threads > 0 {
				require.NoError(t, crowd.Tick(frame))
			} else {
				var group sync.WaitGroup
				for k, job := range jobs {
					group.Go(func() { assert.NoError(t, job.Tick(k*size/3, (k+1)*size/3, frame)) })
				}
				group.Wait()
			}
			var want, got [][2]uint64
			for m, c := range crowd.Members() {
				i := m.Index()
				poke(twins[i], alone[i])
				require.NoError(t, alone[i].Tick(frame))
				require.Equal(t, must(alone[i].Checksum()), must(c.Checksum()), "%d threads, tick %d", threads, tick)
				require.Equal(t, alone[i].Root().Matrix(), crowd.Roots()[i])
				require.True(t, i%4 > 1 || slices.Equal(alone[i].Pose().Matrices(nil), crowd.Matrices()[i*crowd.Stride():][:crowd.Stride()]))
				for _, e := range alone[i].Events() {
					want = append(want, [2]uint64{uint64(m), e.ID})
				}
			}
			for m, e := range crowd.Events() {
				got = append(got, [2]uint64{uint64(m), e.ID})
			}
			require.Equal(t, want, got)
		}
		crowd.Close()
	}
}

func TestMembersPoseAsOftenAsAsked(t *testing.T) {
	skin := &poise.Mannequin().Model().Skins[0]
	crowd := must(poise.Mannequin().NewCrowd(poise.CrowdOptions{Capacity: 4, Skin: skin}))
	for _, every := range []int{1, 3, 3, 0} {
		crowd.PoseEvery(must(crowd.Add(1)), every)
	}
	posed := make([][]int, 4)
	for tick := range 8 {
		require.NoError(t, crowd.Tick(frame))
		for m, c := range crowd.Members() {
			if slices.Equal(skin.Matrices(nil, c.Pose().Matrices(nil)), crowd.Matrices()[m.Index()*crowd.Stride():][:crowd.Stride()]) {
				posed[m.Index()] = append(posed[m.Index()], tick)
			}
		}
	}
	assert.Equal(t, [][]int{{0, 1, 2, 3, 4, 5, 6, 7}, {0, 1, 4, 7}, {0, 2, 5}, nil}, posed)
}

func TestAPlaceKeepsNothingOfItsLastMember(t *testing.T) {
	def := must(poise.Load(everything))
	crowd := must(def.NewCrowd(poise.CrowdOptions{Capacity: 1}))
	old := must(crowd.Add(1))
	c, g, heard := crowd.Character(old), newGame(def, 1), 0
	c.SetGroundFunc(hills)
	c.Controller().Listen(func(controller.Notification) { heard++ })
	for range 300 {
		g.tick(t, c)
	}
	require.NoError(t, crowd.Tick(frame))
	_, err := crowd.Add(2)
	require.ErrorIs(t, err, poise.ErrCrowdFull)
	crowd.Remove(old)
	assert.Equal(t, make([]mgl32.Mat4, crowd.Stride()), crowd.Matrices())

	fresh := must(crowd.Add(2))
	crowd.Remove(old)
	assert.Nil(t, crowd.Character(old))
	assert.Empty(t, statetest.Differences(def.New(2), crowd.Character(fresh)))
	heard = 0
	must(crowd.Character(fresh).Controller().Dispatch("go"))
	assert.Zero(t, heard)
	assert.False(t, crowd.Character(fresh).GroundFunc() != nil)
}

func TestACrowdAllocatesNothing(t *testing.T) {
	crowd := must(must(poise.Load(everything)).NewCrowd(poise.CrowdOptions{Capacity: 40, Threads: 2}))
	defer crowd.Close()
	members, route, events := make([]poise.Member, 40), []mgl32.Vec3{{0, 0, 9}}, 0
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		for i, m := range members {
			crowd.Remove(m)
			members[i] = must(crowd.Add(uint64(i)))
			must(crowd.Character(members[i]).MoveTo(route, layers.MoveOptions{}))
			_ = crowd.Tick(frame)
			for range crowd.Events() {
				events++
			}
		}
	}))
	assert.Positive(t, events)
}

func TestACrowdRefusesWhatCannotWork(t *testing.T) {
	def, before := poise.Mannequin(), runtime.NumGoroutine()
	for _, o := range []poise.CrowdOptions{{}, {Capacity: 1, Threads: -1}, {Capacity: 1, Skin: &anim.Skin{Joints: []anim.Joint{999}, InverseBind: []mgl32.Mat4{{}}}}} {
		_, err := def.NewCrowd(o)
		assert.Error(t, err)
	}
	crowd := must(def.NewCrowd(poise.CrowdOptions{Capacity: 70, Threads: 4, NoPoses: true}))
	for range 70 {
		must(crowd.Add(1))
	}
	assert.Empty(t, crowd.Matrices())
	assert.ErrorContains(t, crowd.Tick(-1), "index 0")
	assert.ErrorContains(t, crowd.NewJob().Tick(0, 71, frame), "not a range")
	assert.Nil(t, crowd.Character(1<<32|500))
	crowd.Close()
	crowd.Close()
	require.NoError(t, crowd.Tick(frame))
	for _, c := range crowd.Members() {
		require.Equal(t, frame, c.Now())
	}
	assert.Eventually(t, func() bool { return runtime.NumGoroutine() <= before+1 }, time.Minute, time.Millisecond)
}

func TestAPanicInOneMemberLeavesTheOthersWhole(t *testing.T) {
	crowd := must(poise.Mannequin().NewCrowd(poise.CrowdOptions{Capacity: 3}))
	var members [3]poise.Member
	for i := range members {
		members[i] = must(crowd.Add(1))
	}
	crowd.Character(members[1]).SetGroundFunc(noGround)
	require.Panics(t, func() { _ = crowd.Tick(time.Second) })
	alone := poise.Mannequin().New(1)
	require.NoError(t, alone.Tick(time.Second))
	for _, m := range []poise.Member{members[0], members[2]} {
		assert.Equal(t, must(alone.Checksum()), must(crowd.Character(m).Checksum()))
	}
}

func noGround(mgl32.Vec3) (layers.Ground, bool) { panic("no ground") }

func TestPanicsInSeveralMembersLeaveTheCrowdUsable(t *testing.T) {
	const size = 8
	crowd := must(poise.Mannequin().NewCrowd(poise.CrowdOptions{Capacity: size}))
	var members [size]poise.Member
	for i := range members {
		members[i] = must(crowd.Add(1))
	}
	// The ground fails only under the feet, by when the whole group has begun its tick.
	damaged := members[1:4]
	for _, m := range damaged {
		crowd.Character(m).SetGroundFunc(func(p mgl32.Vec3) (layers.Ground, bool) {
			if p.X() != 0 {
				return noGround(p)
			}
			return layers.Ground{}, false
		})
	}
	require.Panics(t, func() { _ = crowd.Tick(frame) })
	for _, m := range slices.Concat(members[:1], members[4:]) {
		_, err := crowd.Character(m).Checksum()
		assert.NoError(t, err, "index %d", m.Index())
		assert.Equal(t, frame, crowd.Character(m).Now())
	}
	for _, m := range damaged {
		crowd.Remove(m)
		fresh, err := crowd.Add(2)
		require.NoError(t, err)
		assert.Empty(t, statetest.Differences(poise.Mannequin().New(2), crowd.Character(fresh)))
	}
	require.NoError(t, crowd.Tick(frame))
	for m, c := range crowd.Members() {
		assert.Equal(t, slices.Contains(members[:], m), c.Now() == 2*frame)
		assert.Positive(t, c.Now())
	}
}

// crowdStoppedElsewhere returns a crowd of two threads, whose first tick calls stop on
// the thread that is not the caller's.
func crowdStoppedElsewhere(t *testing.T, stop func()) *poise.Crowd {
	reached := make(chan struct{})
	var stopped atomic.Bool
	before := func(m poise.Member, _ *poise.Character) {
		if m.Index() == 0 {
			<-reached // This keeps the caller from helping with the other member.
		} else if !stopped.Swap(true) {
			close(reached)
			stop()
		}
	}

	crowd := must(poise.Mannequin().NewCrowd(poise.CrowdOptions{Capacity: 2, Threads: 2, Before: before}))
	t.Cleanup(crowd.Close)
	must(crowd.Add(1))
	must(crowd.Add(2))
	return crowd
}

func TestAPanicOnAnotherThreadOfACrowdReachesTheCaller(t *testing.T) {
	cause := errors.New("from a callback")
	crowd := crowdStoppedElsewhere(t, func() { panic(cause) })
	require.PanicsWithValue(t, cause, func() { _ = crowd.Tick(frame) })

	require.NoError(t, crowd.Tick(frame))
	for _, c := range crowd.Members() {
		assert.Positive(t, c.Now())
	}
}

func TestEndingAnotherGoroutineOfACrowdEndsTheCallers(t *testing.T) {
	crowd := crowdStoppedElsewhere(t, runtime.Goexit) // As a test's FailNow does.
	returned := false
	var caller sync.WaitGroup
	caller.Go(func() {
		_ = crowd.Tick(frame)
		returned = true
	})
	caller.Wait()

	assert.False(t, returned)
	assert.NoError(t, crowd.Tick(frame))
}

func TestACrowdPassesOnAGroundFunctionsPanicAtAnyThreadCount(t *testing.T) {
	const size = 70
	for _, threads := range []int{1, 2, 3, 8} {
		crowd := must(poise.Mannequin().NewCrowd(poise.CrowdOptions{Capacity: size, Threads: threads}))
		var last poise.Member
		for range size {
			last = must(crowd.Add(1))
		}
		crowd.Character(last).SetGroundFunc(noGround)
		assert.PanicsWithValue(t, "no ground", func() { _ = crowd.Tick(frame) }, "%d threads", threads)

		crowd.Remove(last)
		assert.NoError(t, crowd.Tick(frame), "%d threads", threads)
		crowd.Close()
	}
}

func TestATickThatPanicsWaitsForItsOtherThreads(t *testing.T) {
	var finished atomic.Bool
	started, panicking := make(chan struct{}), make(chan struct{})
	crowd := must(poise.Mannequin().NewCrowd(poise.CrowdOptions{Capacity: 2, Threads: 2, Before: func(m poise.Member, _ *poise.Character) {
		if m.Index() == 0 {
			<-started
			defer close(panicking)
			panic("in the caller's thread")
		}
		close(started)
		<-panicking
		time.Sleep(10 * time.Millisecond) // Only so that a tick that does not wait is caught.
		finished.Store(true)
	}}))
	defer crowd.Close()
	must(crowd.Add(1))
	must(crowd.Add(2))
	require.Panics(t, func() { _ = crowd.Tick(frame) })
	assert.True(t, finished.Load())
}
