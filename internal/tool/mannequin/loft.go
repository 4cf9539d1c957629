package mannequin

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

// binding ties a vertex to two joints. The weight is the second one's, and the first has the rest.
type binding struct {
	first, second anim.Joint
	weight        float64
}

func rigid(j anim.Joint) binding { return between(j, j, 0) }

func between(first, second anim.Joint, weight float64) binding {
	return binding{first: first, second: second, weight: weight}
}

// ring is an elliptical cross-section of a piece.
type ring struct {
	centre      exact.Vec
	wide, thick float64 // Radii along the piece's u and v.
	binding
}

// piece is a closed surface through rings, which advance along u × v.
type piece struct {
	u, v  exact.Vec
	edges int
	rings []ring
	sole  bool // Flattens whatever would be under the ground.
}

// The cross-sections of pieces that run upward, outward and forward.
func upward(edges int, rings ...ring) piece {
	return piece{u: exact.Left, v: vec(0, 0, -1), edges: edges, rings: rings}
}

func sideways(edges int, rings ...ring) piece {
	return piece{u: vec(0, 0, -1), v: exact.Up, edges: edges, rings: rings}
}

func forward(edges int, rings ...ring) piece {
	return piece{u: exact.Left, v: exact.Up, edges: edges, rings: rings}
}

// ellipsoid returns a solid with the given radii that moves with one joint.
func ellipsoid(j anim.Joint, centre, radii exact.Vec, edges int) piece {
	p := upward(edges)
	bands := edges/2 + 1
	for i := 1; i < bands; i++ {
		phase := float64(i) / float64(2*bands)
		p.rings = append(p.rings, ring{
			centre:  centre.Add(vec(0, cosine(-radii.Y, phase), 0)),
			wide:    sine(radii.X, phase),
			thick:   sine(radii.Z, phase),
			binding: rigid(j),
		})
	}
	return p
}

// ball returns the sphere that a joint turns on.
func ball(j anim.Joint, radius float64) piece {
	return ellipsoid(j, bones[j].at, vec(radius, radius, radius), 10)
}

// surface gathers pieces of one colour into a mesh.
type surface struct{ clips.Mesh }

// add adds pieces that lie on the middle line.
func (s *surface) add(pieces ...piece) {
	for _, p := range pieces {
		s.loft(p, anim.Left)
	}
}

// pair adds pieces of the left side and their mirror images.
func (s *surface) pair(pieces ...piece) {
	for _, p := range pieces {
		for _, side := range sides {
			s.loft(p, side)
		}
	}
}

// loft adds a piece as it is described, or its mirror image for the right side.
func (s *surface) loft(p piece, side anim.Side) {
	var points []exact.Vec
	vertex := func(at exact.Vec, b binding) {
		if p.sole {
			at.Y = max(at.Y, 0)
		}
		points = append(points, mirrored(side, at))

		joints := [4]uint16{uint16(on(side, b.first))}
		if b.weight > 0 {
			joints[1] = uint16(on(side, b.second))
		}
		s.Joints = append(s.Joints, joints)
		s.Weights = append(s.Weights, [4]float32{float32(1 - b.weight), float32(b.weight)})
	}

	for _, r := range p.rings {
		for e := range p.edges {
			phase := float64(e) / float64(p.edges)
			alongU := p.u.Scale(sine(-r.wide, phase))
			alongV := p.v.Scale(cosine(r.thick, phase))
			vertex(r.centre.Add(alongU).Add(alongV), r.binding)
		}
	}

	// Each end closes in a shallow dome, whose height is this fraction of the lesser radius.
	const dome = 0.28
	axis := p.u.Cross(p.v)
	first := p.rings[0]
	last := p.rings[len(p.rings)-1]
	vertex(first.centre.Sub(axis.Scale(dome*min(first.wide, first.thick))), first.binding)
	vertex(last.centre.Add(axis.Scale(dome*min(last.wide, last.thick))), last.binding)

	s.addFaces(points, p.triangles(), side)
}

// addFaces adds vertices and the triangles between them. A vertex's normal is the
// mean of its faces'.
func (s *surface) addFaces(points []exact.Vec, triangles [][3]int, side anim.Side) {
	base := len(s.Positions)
	normals := make([]exact.Vec, len(points))
	for _, t := range triangles {
		if side == anim.Right { // Mirroring has reversed the winding.
			t[1], t[2] = t[2], t[1]
		}
		face := points[t[1]].Sub(points[t[0]]).Cross(points[t[2]].Sub(points[t[0]])).Unit()
		for _, i := range t {
			normals[i] = normals[i].Add(face)
			s.Indices = append(s.Indices, uint32(base+i))
		}
	}

	s.Positions = append(s.Positions, narrow(points)...)
	for _, n := range normals {
		s.Normals = append(s.Normals, n.Unit().Vec3())
	}
}

// triangles indexes the vertices of the rings, followed by the two ends.
func (p *piece) triangles() [][3]int {
	var all [][3]int
	ends := len(p.rings) * p.edges
	top := ends - p.edges
	for e := range p.edges {
		next := (e + 1) % p.edges
		all = append(all, [3]int{ends, next, e}, [3]int{ends + 1, top + e, top + next})
		for r := 0; r < top; r += p.edges {
			above := r + p.edges
			all = append(all, [3]int{r + e, r + next, above + next}, [3]int{r + e, above + next, above + e})
		}
	}
	return all
}

func narrow(points []exact.Vec) []mgl32.Vec3 {
	out := make([]mgl32.Vec3, len(points))
	for i, p := range points {
		out[i] = p.Vec3()
	}
	return out
}
