package layers

import "github.com/poise/poise/arbiter"

// Suppressor is a layer that takes weight from the ports of others, as a state
// that ends the gaze does.
type Suppressor interface {
	Layer
	// Suppression returns how much to take from the requests and goals of a port, from
	// 0 for nothing to 1 for all. It is asked of every port as each plan begins, and must
	// not change the layer.
	Suppression(port string) float32
}

// overlays is what a stack needs to suppress some of its layers.
type overlays struct {
	suppressors []Suppressor `state:"-"`
}

// findSuppressors is called once the extra layers have joined.
func (s *Stack) findSuppressors() {
	for i := range s.extras {
		if suppressor, ok := s.extras[i].ticked.(Suppressor); ok {
			s.overlays.suppressors = append(s.overlays.suppressors, suppressor)
		}
	}
}

// suppressOverlays is called as each plan begins.
func (s *Stack) suppressOverlays() {
	if s.overlays.suppressors != nil {
		s.eachPort(s.overlays.suppress)
	}
}

// suppress has a port lose the most that any layer takes from it.
func (o *overlays) suppress(name string, port *arbiter.Port) {
	var most float32
	for _, suppressor := range o.suppressors {
		if amount := suppressor.Suppression(name); amount > most {
			most = amount
		}
	}
	port.Suppress(most)
}
