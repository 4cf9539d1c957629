package graph

import "math"

// Velocity is a command to move: forwards, sideways and turning. The graph only
// scales and limits it, so its units are the host's.
type Velocity struct{ VX, VY, Yaw float32 }

// speedProfile has an axis for each of axisNames.
type speedProfile [3]axis

// axis scales one number of a command, and then clamps it.
type axis struct{ scale, min, max float32 }

var axisNames = [...]string{"vx", "vy", "yaw"}

func (a axis) shape(x float32) float32 { return min(max(float32(x*a.scale), a.min), a.max) }

// shape returns a command as a state may carry it out. With no profile it stands still.
func (p *speedProfile) shape(v Velocity) Velocity {
	if p == nil {
		return Velocity{}
	}
	return Velocity{VX: p[0].shape(v.VX), VY: p[1].shape(v.VY), Yaw: p[2].shape(v.Yaw)}
}

type speedKeys struct {
	VXScale  float32 `yaml:"vx_scale"`
	VXMin    float32 `yaml:"vx_min"`
	VXMax    float32 `yaml:"vx_max"`
	VYScale  float32 `yaml:"vy_scale"`
	VYMin    float32 `yaml:"vy_min"`
	VYMax    float32 `yaml:"vy_max"`
	YawScale float32 `yaml:"yaw_scale"`
	YawMin   float32 `yaml:"yaw_min"`
	YawMax   float32 `yaml:"yaw_max"`
}

func (l *loader) readSpeeds(m *mod) {
	for _, p := range m.keys.values["speed_profiles"].Pairs() {
		profile := readSpeed(m.source, p.Value)
		if name, ok := declare(m.source, p); ok {
			l.speedNames.put(name, int32(len(l.speeds)))
			l.speeds = append(l.speeds, profile)
		}
	}
}

func readSpeed(s *source, v value) *speedProfile {
	const most = math.MaxFloat32
	keys := speedKeys{
		VXScale: 1, VXMin: -most, VXMax: most,
		VYScale: 1, VYMin: -most, VYMax: most,
		YawScale: 1, YawMin: -most, YawMax: most,
	}
	v.Decode(&keys)

	profile := &speedProfile{
		{scale: keys.VXScale, min: keys.VXMin, max: keys.VXMax},
		{scale: keys.VYScale, min: keys.VYMin, max: keys.VYMax},
		{scale: keys.YawScale, min: keys.YawMin, max: keys.YawMax},
	}
	for i, a := range profile {
		if a.min > a.max {
			name := axisNames[i]
			s.at(v).below(name+"_min").failf("%v is above %s_max, which is %v", a.min, name, a.max)
		}
	}
	return profile
}

// findSpeed returns the profile that a state names, or nil.
func (l *loader) findSpeed(m *mod, v value) *speedProfile {
	if !v.Present() {
		return nil
	}
	i := l.resolve(m, m.source.at(v), &l.speedNames, "speed profile", as[string](v))
	if i == none {
		return nil
	}
	return l.speeds[i]
}
