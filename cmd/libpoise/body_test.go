//go:build cgo

package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/layers"
)

func swordsman(t *testing.T) *poise.Definition {
	file := filepath.Join(t.TempDir(), "c.yaml")
	require.NoError(t, os.WriteFile(file, []byte(`
model: builtin:guide
set:
  idle: Idle
  locomotion: {walk: Walk, stances: {seated: {idle: Sit}}}
  actions: {swing: {clip: Wave, mask: upper}}
markers: {Wave: [{name: hit, time: 0.5, duration: 1}]}
curves: {Wave: {glow: [[0, 0], [2, 4]]}}
sockets: {tip: {joint: rightHand, position: [0, 0, 1], rotation: [0, 30, 0]}}
`), 0o666))
	def, err := poise.Load(file)
	require.NoError(t, err)
	return def
}

func TestSocketsAndBodiesAreGosWithoutAllocating(t *testing.T) {
	def := swordsman(t)
	c, _ := adopt(t, def)
	var h cDefinition
	require.NoError(t, newDefinition(&h, func() (*poise.Definition, error) { return def, nil }))
	defer poise_definition_free(h)

	var tip cSocket
	assert.EqualValues(t, fault.Argument, poise_find_socket(h, cString("tipp"), &tip))
	require.Zero(t, poise_find_socket(h, cString("tip"), &tip)|poise_play(c, cString("swing"), nil, nil))
	var body cBody
	assert.EqualValues(t, fault.Refused, poise_get_bodies(c, &tip, 1, &body))

	var description cDescription
	matrix := &description.base
	status := poise_tick(c, dt) | poise_keep(c, 2) | poise_tick(c, dt) | poise_keep(c, 2)
	assert.Zero(t, testing.AllocsPerRun(27, func() {
		status |= poise_tick(c, dt) | poise_keep(c, 2) | poise_get_bodies(c, &tip, 1, &body)
	}))
	assert.Zero(t, testing.AllocsPerRun(3, func() { status |= poise_get_sockets(c, 29.5*(dt-1), &tip, 1, matrix) }))
	require.Zero(t, status, lastError())

	want := def.New(1)
	_, err := want.Play("swing", layers.PlayOptions{})
	require.NoError(t, err)
	var earlier, later, between poise.Frame
	for range 30 {
		want.Keep(&earlier)
		require.NoError(t, want.Tick(dt))
	}
	want.Keep(&later)
	between.Between(&earlier, &later, time.Duration(29.5*(dt-1)))

	socket, _ := def.Socket("tip")
	pose := anim.NewPose(def.Rig().Skeleton())
	assert.Equal(t, between.Sockets(nil, pose, socket)[0], *(*mgl32.Mat4)(unsafe.Pointer(matrix)))
	b := later.Bodies(nil, pose, &earlier, socket)[0]
	assert.Equal(t, cBody{toVec3(b.Position), toQuat(b.Rotation), toVec3(b.Velocity), toVec3(b.Spin)}, body)

	assert.EqualValues(t, fault.Refused, poise_get_sockets(c, 28*dt, &tip, 1, matrix))
	tip.joint = 46
	assert.EqualValues(t, fault.Argument, poise_get_sockets(c, 30*dt, &tip, 1, matrix))
	assert.Equal(t, "sockets[0]: there is no joint 46: the character has 46, counted from 0", lastError())
}

func TestWindowsCurvesStancesAndLegsReachTheHost(t *testing.T) {
	c, d := adopt(t, swordsman(t))
	assert.EqualValues(t, [2]cSize{2, 2}, [2]cSize{d.stance_count, d.leg_count})
	require.Zero(t, poise_command(c, cString("{action: swing, stance: seated}"))|poise_tick(c, 1e9))

	window := cWindow{size: cSize(unsafe.Sizeof(cWindow{}))}
	state := cState{size: cSize(unsafe.Sizeof(cState{}))}
	hit, glow := idFor(t, "hit"), idFor(t, "glow")
	var value cFloat
	var probes [2]cVec3
	var grounds [2]cGround
	var status cStatus
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		status |= poise_get_window(c, hit, -1, &window) | poise_get_curve(c, glow, &value) | poise_get_state(c, &state) |
			poise_get_leg_probes(c, &probes[0], 2) | poise_set_leg_ground(c, &grounds[0], 2)
	}))
	require.Zero(t, status, lastError())
	assert.Equal(t, cWindow{size: window.size, open: 1, weight: 1, progress: 0.5}, window)
	assert.InDelta(t, 2, float32(value), 1e-4)
	assert.Equal(t, state.probes, probes)
	assert.True(t, state.stance == 1 && state.grounded == 1)

	assert.EqualValues(t, fault.ShortBuffer, poise_get_leg_probes(c, &probes[0], 1))
	assert.EqualValues(t, fault.Argument, poise_set_leg_ground(c, &grounds[0], 1))
	assert.EqualValues(t, fault.Argument, poise_get_window(c, hit, -2, &window))

	host := cHost{size: cSize(unsafe.Sizeof(cHost{})), airborne: 1}
	require.Zero(t, poise_report(c, &host)|poise_tick(c, dt)|poise_get_state(c, &state))
	assert.Zero(t, state.grounded)
}
