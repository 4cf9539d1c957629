package mannequin

// This file lists the passages between standing, walking and jogging. A name's
// side is the way of its turn, or else the foot that lands first.
// Those with no side lead with the left foot.

func starts() []entry {
	walking := passage{length: 1.25, to: &walk, ramp: 0.8, strides: []stride{{leave: 0.11, land: 0.5}}}
	walking90 := passage{length: 1.3, to: &walk, ramp: 0.92, turn: 90, turned: 0.8, strides: []stride{{leave: 0.09, land: 0.45}}}
	walking180 := passage{
		length: 1.5, to: &walk, ramp: 1.2, turn: 180, turned: 0.92,
		strides: []stride{{0.08, 0.37, vec(-0.15, 0, 0.03)}, {leave: 0.41, land: 0.74}},
	}
	jogging := passage{length: 1.25, to: &jog, ramp: 1, strides: []stride{{leave: 0.08, land: 0.36}, {leave: 0.36, land: 0.68}}}
	jogging90 := passage{
		length: 1.3, to: &jog, ramp: 1.05, turn: 90, turned: 0.65,
		strides: []stride{{leave: 0.08, land: 0.37}, {leave: 0.37, land: 0.71}},
	}
	jogging180 := passage{
		length: 1.45, to: &jog, ramp: 1.22, turn: 180, turned: 0.8,
		strides: []stride{{0.08, 0.38, vec(-0.16, 0, 0)}, {leave: 0.39, land: 0.77}},
	}
	return []entry{
		{"WalkStart", 120, walking.left()},
		{"WalkStartLeft90", 120, walking90.left()},
		{"WalkStartRight90", 120, walking90.right()},
		{"WalkStartLeft180", 120, walking180.left()},
		{"WalkStartRight180", 120, walking180.right()},
		{"JogStart", 180, jogging.left()},
		{"JogStartLeft90", 180, jogging90.left()},
		{"JogStartRight90", 180, jogging90.right()},
		{"JogStartLeft180", 180, jogging180.left()},
		{"JogStartRight180", 180, jogging180.right()},
	}
}

func stops() []entry {
	walking := passage{length: 1.4, from: &walk, phase: 0.63, ramp: 1.18, strides: []stride{{land: 0.43}, {leave: 0.58, land: 1}}}
	slow := passage{length: 1.3, from: &stroll, phase: 0.68, ramp: 1.05, strides: []stride{{land: 0.42}, {leave: 0.58, land: 0.96}}}
	abrupt := passage{length: 0.9, from: &walk, phase: 0.74, ramp: 0.385, strides: []stride{{land: 0.24}, {leave: 0.36, land: 0.64}}}
	jogging := passage{
		length: 1.4, from: &jog, phase: 0.6, ramp: 1.143,
		strides: []stride{{land: 0.29}, {leave: 0.2, land: 0.6}, {leave: 0.66, land: 1.04}},
	}
	skidding := passage{length: 1.05, from: &jog, phase: 0.6, ramp: 0.5, strides: []stride{{land: 0.25}, {leave: 0.25, land: 0.66}}}
	return []entry{
		{"WalkStopLeft", 120, walking.left()},
		{"WalkStopRight", 120, walking.right()},
		{"WalkStopSlow", 120, slow.left()},
		{"WalkStopAbrupt", 120, abrupt.left()},
		{"JogStop", 180, jogging.left()},
		{"JogStopAbrupt", 180, skidding.left()},
	}
}

func changes() []entry {
	faster := passage{length: 1.3, from: &walk, to: &jog, phase: 0.63, ramp: 0.95, strides: []stride{{land: 0.36}, {leave: 0.37, land: 0.73}}}
	slower := passage{length: 1.5, from: &jog, to: &walk, phase: 0.6, ramp: 0.8, strides: []stride{{land: 0.3, nudge: vec(0, 0, 0.06)}, {leave: 0.2, land: 0.69}}}
	return []entry{
		{"WalkToJogLeft", 180, faster.left()},
		{"WalkToJogRight", 180, faster.right()},
		{"JogToWalkLeft", 180, slower.left()},
		{"JogToWalkRight", 180, slower.right()},
	}
}

func turns() []entry {
	quarter := passage{length: 1.05, turn: 90, turned: 0.82, strides: []stride{{leave: 0.13, land: 0.44}, {leave: 0.5, land: 0.8}}}
	half := passage{
		length: 1.35, turn: 180, turned: 1.05,
		strides: []stride{{0.11, 0.39, vec(-0.13, 0, -0.03)}, {leave: 0.44, land: 0.76}, {leave: 0.81, land: 1.07}},
	}
	return []entry{
		{"TurnLeft90", 120, quarter.left()},
		{"TurnRight90", 120, quarter.right()},
		{"TurnLeft180", 120, half.left()},
		{"TurnRight180", 120, half.right()},
	}
}
