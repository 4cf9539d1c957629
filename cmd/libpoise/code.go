package main

// #include "bridge.h"
import "C"

import (
	"errors"
	"sync"
	"time"
	"unsafe"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/libpoise/internal/fpenv"
	"github.com/poise/poise/controller/graph"
)

// codeData is what a state that is a host's code keeps for each character.
type codeData [C.POISE_CODE_DATA_SIZE / 8]uint64

// behaviorOf returns the state that a host's functions make.
func behaviorOf(code *C.bridge_code) graph.Behavior {
	b := graph.Code[codeData]{
		Running: code.running != 0,
		Enter:   notice(code.enter, code.user),
		Exit:    notice(code.exit, code.user),
		Cancel:  notice(code.cancel, code.user),
	}

	if code.entry != nil {
		b.Entry = func(f graph.Frame) {
			t := beginTurn()
			defer t.end()
			C.bridge_enter_frame(code.entry, code.user, t.lendFrame(f))
			t.takeFrame(f)
		}
	}
	if code.update != nil {
		b.Update = func(tick graph.Tick, data *codeData, f graph.Frame) {
			t := beginTurn()
			defer t.end()
			C.bridge_update(code.update, code.user, t.lendTick(tick, data), t.lendFrame(f))
			t.takeFrame(f)
		}
	}
	if code.action != nil {
		b.Action = func(tick graph.Tick, data *codeData, action string) bool {
			t := beginTurn()
			defer t.end()
			return C.bridge_offer_state(code.action, code.user, t.lendTick(tick, data), t.lendText(action)) != 0
		}
	}
	return b
}

func notice(function C.poise_notice_func, user C.uintptr_t) func(graph.Tick, *codeData) {
	if function == nil {
		return nil
	}
	return func(tick graph.Tick, data *codeData) {
		t := beginTurn()
		defer t.end()
		C.bridge_notice(function, user, t.lendTick(tick, data))
	}
}

func hostAction(function C.poise_action_func, user C.uintptr_t) func(*graph.Graph, string) bool {
	return func(g *graph.Graph, action string) bool {
		t := beginTurn()
		defer t.end()
		t.graph = g
		return C.bridge_offer_host(function, user, t.handle, t.lendText(action)) != 0
	}
}

// turn is one call of a host's code, with the C memory that it is lent. Turns are used
// again and again, so that a tick allocates none.
type turn struct {
	handle C.poise_turn
	lent   *C.bridge_turn
	frame  arena // What the frame points to.
	text   arena

	tick  graph.Tick
	data  *codeData    // Nil unless it has a tick.
	graph *graph.Graph // Nil unless it is the host's action function's.
}

var turns = table[turn]{kind: 'T'}

// idleTurns has as many as have been under way at once.
var idleTurns struct {
	sync.Mutex
	all []*turn
}

func beginTurn() *turn {
	idleTurns.Lock()
	defer idleTurns.Unlock()

	if last := len(idleTurns.all) - 1; last >= 0 {
		t := idleTurns.all[last]
		idleTurns.all = idleTurns.all[:last]
		return t
	}

	e := &entry[turn]{}
	e.value.lent = (*C.bridge_turn)(C.bridge_lasting(C.sizeof_bridge_turn))
	e.value.handle = C.poise_turn(turns.add(e))
	return &e.value
}

// end keeps what the host's code did to the state's data.
func (t *turn) end() {
	fpenv.Reset() // The host may have set its own modes.
	if t.data != nil {
		*t.data = *t.lentData()
	}
	t.tick = graph.Tick{}
	t.data = nil
	t.graph = nil

	idleTurns.Lock()
	defer idleTurns.Unlock()
	idleTurns.all = append(idleTurns.all, t)
}

func (t *turn) lentData() *codeData { return (*codeData)(unsafe.Pointer(&t.lent.data)) }

func (t *turn) lendTick(tick graph.Tick, data *codeData) *C.poise_code_tick {
	t.tick = tick
	t.data = data
	*t.lentData() = *data

	t.lent.tick = C.poise_code_tick{
		size:    C.sizeof_poise_code_tick,
		turn:    t.handle,
		data:    unsafe.Pointer(&t.lent.data),
		elapsed: C.int64_t(tick.Elapsed),
		delta:   C.int64_t(tick.Delta),
		vx:      cFloat(tick.Velocity.VX),
		vy:      cFloat(tick.Velocity.VY),
		yaw:     cFloat(tick.Velocity.Yaw),
	}
	return &t.lent.tick
}

func (t *turn) lendText(text string) *C.char {
	t.text.reset(sizeOf(text))
	t.lent.text = t.text.add(text)
	return t.lent.text
}

func (t *turn) lendFrame(f graph.Frame) *C.poise_code_frame {
	s := f.Pose.Skeleton()
	joints := s.Len()
	morphs := 0
	for j := range anim.Joint(joints) {
		morphs += len(s.Morphs(j))
	}

	// The arena has a byte to spare, so that even no morphs have an address.
	t.frame.reset(joints*C.sizeof_poise_transform + (2*joints+morphs)*C.sizeof_float + 1)
	lent := &t.lent.frame
	*lent = C.poise_code_frame{
		size:        C.sizeof_poise_code_frame,
		joint_count: cSize(joints),
		locals:      allot[cTransform](&t.frame, joints),
		kp:          allot[cFloat](&t.frame, joints),
		kd:          allot[cFloat](&t.frame, joints),
		morph_count: cSize(morphs),
		morphs:      allot[cFloat](&t.frame, morphs),
	}

	writeLocals(unsafe.Slice(lent.locals, joints), f.Pose)
	writeMorphs(floats(lent.morphs, morphs), f.Pose)
	copy(floats(lent.kp, joints), f.Kp)
	copy(floats(lent.kd, joints), f.Kd)
	return lent
}

// takeFrame gives a frame what the host's code changed of the one that it was lent.
func (t *turn) takeFrame(f graph.Frame) {
	fpenv.Reset()
	lent := &t.lent.frame
	s := f.Pose.Skeleton()
	copy(f.Kp, floats(lent.kp, s.Len()))
	copy(f.Kd, floats(lent.kd, s.Len()))

	morphs := floats(lent.morphs, int(lent.morph_count))
	for i, local := range unsafe.Slice(lent.locals, s.Len()) {
		j := anim.Joint(i)
		if changed := goTransform(local); changed != f.Pose.Local(j) { // Setting it may round its rotation.
			f.Pose.SetLocal(j, changed)
		}
		for m, weight := range next(&morphs, len(s.Morphs(j))) {
			f.Pose.SetMorph(j, m, weight)
		}
	}
}

func floats(first *cFloat, count int) []float32 { return unsafe.Slice((*float32)(first), count) }

// withTurn runs the body of an export on a turn that is under way.
func withTurn(h C.poise_turn, body func(*turn) error) cStatus {
	return guard(func() error {
		t := turns.find(uint64(h))
		if t == nil || t.data == nil && t.graph == nil {
			return fault.Errorf(fault.Handle, "%#x is not a turn that is under way", h)
		}
		return body(t)
	})
}

//export poise_turn_request
func poise_turn_request(h C.poise_turn, state, transition C.poise_id, delay C.int64_t) C.poise_status {
	return withTurn(h, func(t *turn) error {
		var sp speller
		name := sp.spell("state", state)
		o := graph.RequestOptions{Transition: sp.spell("transition", transition), Delay: time.Duration(delay)}
		switch {
		case sp.err != nil:
			return sp.err
		case t.graph != nil:
			return t.graph.Request(name, o)
		}
		return t.tick.Request(name, o)
	})
}

//export poise_turn_fire
func poise_turn_fire(h C.poise_turn, event C.poise_id) C.poise_status {
	return withTurn(h, func(t *turn) error {
		s, err := spellingOf("event", event)
		switch {
		case err != nil:
			return err
		case t.graph == nil:
			return errors.New("a state's code cannot fire events; request a state instead")
		}
		return t.graph.Fire(s.name)
	})
}
