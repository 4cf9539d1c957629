package mannequin

// This file lists the passages between standing, walking and jogging. A name's
// side is the way of its turn, or else the foot that lands first.
// Those with no side lead with the left foot.

func starts() []entry {
	walking := passage{length: 1.25, to: &walk, ramp: 0.8, strides: []stride{{leave: 0.11, land: 0.5}}}
	walking90 := passage{
		length:  1.3,
		to:      &walk,
		ramp:    0.92,
		turn:    90,
		turned:  0.8,
		strides: []stride{{leave: 0.09, land: 0.45}},
	}
	walking180 := passage{
		length:  1.5,
		to:      &walk,
		ramp:    1.2,
		turn:    180,
		turned:  0.92,
		strides: []stride{{leave: 0.08, land: 0.37, nudge: vec(-0.15, 0, 0.03)}, {leave: 0.41, land: 0.74}},
	}
	jogging := passage{
		length:  1.25,
		to:      &jog,
		ramp:    1,
		strides: []stride{{leave: 0.08, land: 0.36}, {leave: 0.36, land: 0.68}},
	}
	jogging90 := passage{
		length:  1.3,
		to:      &jog,
		ramp:    1.05,
		turn:    90,
		turned:  0.65,
		strides: []stride{{leave: 0.08, land: 0.37}, {leave: 0.37, land: 0.71}},
	}
	jogging180 := passage{
		length:  1.45,
		to:      &jog,
		ramp:    1.22,
		turn:    180,
		turned:  0.8,
		strides: []stride{{leave: 0.08, land: 0.38, nudge: vec(-0.16, 0, 0)}, {leave: 0.39, land: 0.77}},
	}

	return []entry{
		{name: "WalkStart", rate: 120, motion: walking.left()},
		{name: "WalkStartLeft90", rate: 120, motion: walking90.left()},
		{name: "WalkStartRight90", rate: 120, motion: walking90.right()},
		{name: "WalkStartLeft180", rate: 120, motion: walking180.left()},
		{name: "WalkStartRight180", rate: 120, motion: walking180.right()},
		{name: "JogStart", rate: 180, motion: jogging.left()},
		{name: "JogStartLeft90", rate: 180, motion: jogging90.left()},
		{name: "JogStartRight90", rate: 180, motion: jogging90.right()},
		{name: "JogStartLeft180", rate: 180, motion: jogging180.left()},
		{name: "JogStartRight180", rate: 180, motion: jogging180.right()},
	}
}

func stops() []entry {
	walking := passage{
		length:  1.4,
		from:    &walk,
		phase:   0.63,
		ramp:    1.18,
		strides: []stride{{land: 0.43}, {leave: 0.58, land: 1}},
	}
	slow := passage{
		length:  1.3,
		from:    &stroll,
		phase:   0.68,
		ramp:    1.05,
		strides: []stride{{land: 0.42}, {leave: 0.58, land: 0.96}},
	}
	abrupt := passage{
		length:  0.9,
		from:    &walk,
		phase:   0.74,
		ramp:    0.385,
		strides: []stride{{land: 0.24}, {leave: 0.36, land: 0.64}},
	}
	jogging := passage{
		length:  1.4,
		from:    &jog,
		phase:   0.6,
		ramp:    1.143,
		strides: []stride{{land: 0.29}, {leave: 0.2, land: 0.6}, {leave: 0.66, land: 1.04}},
	}
	skidding := passage{
		length:  1.05,
		from:    &jog,
		phase:   0.6,
		ramp:    0.5,
		strides: []stride{{land: 0.25}, {leave: 0.25, land: 0.66}},
	}

	return []entry{
		{name: "WalkStopLeft", rate: 120, motion: walking.left()},
		{name: "WalkStopRight", rate: 120, motion: walking.right()},
		{name: "WalkStopSlow", rate: 120, motion: slow.left()},
		{name: "WalkStopAbrupt", rate: 120, motion: abrupt.left()},
		{name: "JogStop", rate: 180, motion: jogging.left()},
		{name: "JogStopAbrupt", rate: 180, motion: skidding.left()},
	}
}

func changes() []entry {
	faster := passage{
		length:  1.3,
		from:    &walk,
		to:      &jog,
		phase:   0.63,
		ramp:    0.95,
		strides: []stride{{land: 0.36}, {leave: 0.37, land: 0.73}},
	}
	slower := passage{
		length:  1.5,
		from:    &jog,
		to:      &walk,
		phase:   0.6,
		ramp:    0.8,
		strides: []stride{{land: 0.3, nudge: vec(0, 0, 0.06)}, {leave: 0.2, land: 0.69}},
	}

	return []entry{
		{name: "WalkToJogLeft", rate: 180, motion: faster.left()},
		{name: "WalkToJogRight", rate: 180, motion: faster.right()},
		{name: "JogToWalkLeft", rate: 180, motion: slower.left()},
		{name: "JogToWalkRight", rate: 180, motion: slower.right()},
	}
}

func turns() []entry {
	quarter := passage{
		length:  1.05,
		turn:    90,
		turned:  0.82,
		strides: []stride{{leave: 0.13, land: 0.44}, {leave: 0.5, land: 0.8}},
	}
	half := passage{
		length: 1.35,
		turn:   180,
		turned: 1.05,
		strides: []stride{
			{leave: 0.11, land: 0.39, nudge: vec(-0.13, 0, -0.03)},
			{leave: 0.44, land: 0.76},
			{leave: 0.81, land: 1.07},
		},
	}

	return []entry{
		{name: "TurnLeft90", rate: 120, motion: quarter.left()},
		{name: "TurnRight90", rate: 120, motion: quarter.right()},
		{name: "TurnLeft180", rate: 120, motion: half.left()},
		{name: "TurnRight180", rate: 120, motion: half.right()},
	}
}
