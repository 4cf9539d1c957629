package graph

import (
	"strings"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/problem"
)

// controllerSpec turns states into the controller's states, and routes into its
// responses. It also returns the route of each response.
func (s *System) controllerSpec() (spec controller.Spec, routes []int32) {
	machine := controller.Machine{Name: Port, States: make([]controller.State, len(s.states))}
	for i := range machine.States {
		state := &s.states[i]
		machine.States[i] = controller.State{
			Name:     state.Name,
			Timeline: state.timeline,
			Movement: state.movement,
			Suppress: state.suppress,
			Stance:   state.stance,
		}
		for _, number := range state.routes {
			r := &s.routes[number]
			response := controller.Response{Event: r.Event, Target: controller.Steps{}}
			if r.to != none {
				response.Target = controller.To{State: r.To}
			}
			machine.States[i].Responses = append(machine.States[i].Responses, response)
			routes = append(routes, number)
		}
	}
	return controller.Spec{Machines: []controller.Machine{machine}}, routes
}

// checkSteps returns the mistakes that timelines would have with any clips.
func (s *System) checkSteps() []Diagnostic {
	spec, _ := s.controllerSpec()
	return s.diagnoseSteps(backstage.OfType((*controller.Controller)(nil)).Check(spec))
}

// diagnoseSteps gives the controller's errors their places in the mods.
func (s *System) diagnoseSteps(err error) (list []Diagnostic) {
	var problems problem.List
	problems.Add("", err)
	for _, p := range problems {
		// The path is "machines[0].states.NAME.timeline.steps[INDEX]", and perhaps more.
		path := strings.TrimPrefix(p.Path, "machines[0].states.")
		name, below, _ := strings.Cut(path, ".timeline.steps[")
		state := &s.states[s.stateNames.numbers[name]]
		at := state.content
		if !state.oneClip {
			at = at.below("[" + below)
		}
		list = append(list, at.diagnose(Error, p.Err)...)
	}
	return list
}

// placeClaims gives the controller's errors about overlays and stances their places in the mods.
func (s *System) placeClaims(err error) error {
	var problems problem.List
	problems.Add("", err)

	var placed []Diagnostic
	for _, p := range problems {
		// The path is "machines[0].states.NAME.KEY", and only the name may have dots.
		path := strings.TrimPrefix(p.Path, "machines[0].states.")
		dot := strings.LastIndex(path, ".")
		state := &s.states[s.stateNames.numbers[path[:dot]]]
		placed = append(placed, state.place.below(path[dot+1:]).diagnose(Error, p.Err)...)
	}
	return failure(placed)
}
