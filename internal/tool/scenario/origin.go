package scenario

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// The scenery stays where it is when the origin shifts, as a host's would. It keeps
// the coordinates that the run began with, and is converted here.

// followOrigin brings the run's own positions into the character's coordinates.
func (r *Run) followOrigin() {
	now := exact.FromArray(r.Character.Origin())
	shift := now.Sub(r.origin)
	r.origin = now

	r.host.place.Position = r.host.place.Position.Sub(shift)
	var route []mgl32.Vec3 // The old one belongs to the script.
	for _, waypoint := range r.Route {
		route = append(route, exact.V(waypoint).Sub(shift).Vec3())
	}
	r.Route = route
}

// groundAt is the character's ground function.
func (r *Run) groundAt(p mgl32.Vec3) (layers.Ground, bool) {
	height, normal := r.world.Ground.surface(exact.V(p).Add(r.origin))
	return layers.Ground{Height: float32(height - r.origin.Y), Normal: normal.Vec3()}, true
}

// confine is [world.confine] in the character's coordinates.
func (r *Run) confine(p exact.Vec) exact.Vec {
	return r.world.confine(p.Add(r.origin)).Sub(r.origin)
}
