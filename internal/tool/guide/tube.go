package guide

import "github.com/poise/poise/internal/exact"

// ring is an elliptical cross-section.
type ring struct {
	centre      exact.Vec
	wide, thick float64 // Its radii along the tube's across, and square to that.
}

func (r ring) toward(other ring, t float64) ring {
	return ring{
		centre: r.centre.Lerp(other.centre, t),
		wide:   exact.Lerp(r.wide, other.wide, t),
		thick:  exact.Lerp(r.thick, other.thick, t),
	}
}

// tube is a rounded surface that is guided by rings, and closed at both ends.
type tube struct {
	rings  []ring
	across exact.Vec
	axis   exact.Vec // What the rings are square to. Zero makes them follow the line of their centres.
	edges  int
	colour exact.Vec
	bind   func(at exact.Vec) binding
	finish func(v *vertex, centre exact.Vec, edge int) // If not nil, it may change each vertex.
}

func (s *surface) addTube(t tube) {
	rings := rounded(rounded(t.rings))
	last := len(rings) - 1
	s.add(sheet{
		rows:    len(rings) + 2,
		columns: t.edges,
		closed:  true,
		vertex: func(row, edge int) vertex {
			i := min(max(row-1, 0), last)
			r := rings[i]
			axis := t.axis
			if axis == (exact.Vec{}) {
				axis = rings[min(i+1, last)].centre.Sub(rings[max(i-1, 0)].centre).Unit()
			}

			v := vertex{at: r.centre, colour: t.colour}
			switch row {
			case 0:
				v.normal = axis.Scale(-1)
			case last + 2:
				v.normal = axis
			default:
				across := t.across.Reject(axis).Unit()
				cos, sin := around(edge, t.edges)
				v.at = v.at.Add(across.Scale(r.wide * cos)).Add(axis.Cross(across).Scale(r.thick * sin))
			}

			v.binding = t.bind(v.at)
			if t.finish != nil {
				t.finish(&v, r.centre, edge)
			}
			return v
		},
	})
}

// rounded cuts the corners of a run of rings (Chaikin, 1974). Its ends stay.
func rounded(rings []ring) []ring {
	cut := []ring{rings[0]}
	for i := 1; i < len(rings)-1; i++ {
		cut = append(cut, rings[i].toward(rings[i-1], 0.25), rings[i].toward(rings[i+1], 0.25))
	}
	return append(cut, rings[len(rings)-1])
}

// fixedTo binds a whole tube to one joint.
func fixedTo(name string) func(exact.Vec) binding {
	b := rigid(name)
	return func(exact.Vec) binding { return b }
}

// along binds a tube to a chain, by how far each vertex lies in a direction.
func along(direction exact.Vec, bind func(float64) binding) func(exact.Vec) binding {
	return func(at exact.Vec) binding { return bind(at.Dot(direction)) }
}
