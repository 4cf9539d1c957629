// Package arbiter turns what layers ask for into a plan and port weights.
//
// Each layer owns one or more ports. Every tick, between [Arbiter.Begin] and
// [Arbiter.Resolve], it makes requests on them: a clip and time, a desired
// weight, a mask and a rank. Layers never see each other's requests, and the
// result has the same bits in whatever order they were made.
//
// On each joint, higher ranks take their share first, as [anim.Plan] sets out. A
// port's weight is its greatest share of any joint. So a full-body action takes
// every other port to 0, while pointing with one arm leaves talk its full weight
// on the other.
package arbiter
