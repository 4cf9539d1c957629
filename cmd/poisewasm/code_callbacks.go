//go:build js && wasm

package main

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/graph"
)

// These make a state's functions of callbacks, or nil for the number 0. A callback is given
// a tick, a frame or both, and unless it throws, replies with them as it has left them.

// codeData is what a state keeps for each character.
type codeData [32]float64

func entry(function int) func(graph.Frame) {
	if function == 0 {
		return nil
	}
	return func(f graph.Frame) {
		putFrame(f)
		if callbackIn(turn{}, function) {
			in.frame(f)
		}
	}
}

func update(function int) func(graph.Tick, *codeData, graph.Frame) {
	if function == 0 {
		return nil
	}
	return func(t graph.Tick, data *codeData, f graph.Frame) {
		putTick(t, data)
		putFrame(f)
		if callbackIn(turn{tick: &t}, function) {
			in.data(data)
			in.frame(f)
		}
	}
}

func notice(function int) func(graph.Tick, *codeData) {
	if function == 0 {
		return nil
	}
	return func(t graph.Tick, data *codeData) {
		putTick(t, data)
		if callbackIn(turn{tick: &t}, function) {
			in.data(data)
		}
	}
}

// stateAction's callback is given the action's name after the tick, and adds whether it took it.
func stateAction(function int) func(graph.Tick, *codeData, string) bool {
	if function == 0 {
		return nil
	}
	return func(t graph.Tick, data *codeData, action string) bool {
		putTick(t, data)
		result = append(result, action...)
		if !callbackIn(turn{tick: &t}, function) {
			return false
		}
		in.data(data)
		return in.flag()
	}
}

func putTick(t graph.Tick, data *codeData) {
	putSeconds(t.Elapsed)
	putSeconds(t.Delta)
	putVelocity(t.Velocity)
	put(data[:]...)
}

func (in *input) data(data *codeData) {
	for i := range data {
		data[i] = in.number()
	}
}

// putFrame gives the number of nodes, their gains, their local transforms and their morph weights.
func putFrame(f graph.Frame) {
	s := f.Pose.Skeleton()
	put(float64(s.Len()))
	putGains(s, f.Gains)
	for node := range s.Len() {
		local := f.Pose.Local(s.Joint(node))
		putAll(local.Translation[:]...)
		putRotation(local.Rotation)
		putAll(local.Scale[:]...)
	}
	for j, m := range morphsOf(s) {
		putAll(f.Pose.Morph(j, m))
	}
}

// frame reads what putFrame gave, but for the number of nodes.
func (in *input) frame(f graph.Frame) {
	s := f.Pose.Skeleton()
	for _, byJoint := range [...][]float32{f.Kp, f.Kd} {
		for node := range s.Len() {
			byJoint[s.Joint(node)] = in.float()
		}
	}
	for node := range s.Len() {
		j := s.Joint(node)
		local := anim.Transform{Translation: in.vec3(), Rotation: in.quat(), Scale: in.vec3()}
		if local != f.Pose.Local(j) { // Setting it may round its rotation.
			f.Pose.SetLocal(j, local)
		}
	}
	for j, m := range morphsOf(s) {
		f.Pose.SetMorph(j, m, in.float())
	}
}
