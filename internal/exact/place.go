package exact

// Place is an upright frame: a position and a yaw. It also serves as the move
// from one frame to another, expressed in the first.
type Place struct {
	Position Vec
	Yaw      float64 // Not wrapped, so that a move can turn more than half way round.
}

// Then returns where a move leads from p.
func (p Place) Then(move Place) Place {
	return Place{Position: p.Point(move.Position), Yaw: p.Yaw + move.Yaw}
}

// To returns the move from p to q.
func (p Place) To(q Place) Place { return Place{Position: p.Local(q.Position), Yaw: q.Yaw - p.Yaw} }

// Point takes a point out of p's frame.
func (p Place) Point(local Vec) Vec { return p.Position.Add(local.Turned(p.Yaw)) }

// Local takes a point into p's frame.
func (p Place) Local(point Vec) Vec { return point.Sub(p.Position).Turned(-p.Yaw) }

// Plus adds a weighted move to p, to blend moves that happen together.
func (p Place) Plus(move Place, weight float64) Place {
	return Place{Position: p.Position.Add(move.Position.Scale(weight)), Yaw: p.Yaw + Mul(move.Yaw, weight)}
}

// Repeat returns the move made n times, or undone if n is negative.
func (p Place) Repeat(n int64) (total Place) {
	if n < 0 {
		p = p.To(Place{})
		n = -n
	}

	// Doubling the move for each bit of n takes only as many steps as n has bits.
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			total = total.Then(p)
		}
		p = p.Then(p)
	}
	return total
}
