package controller

import (
	"fmt"
	"hash/fnv"

	"github.com/poise/poise/anim"
)

// snapshotVersion changes whenever the saved records or their meaning do.
const snapshotVersion = 1

// digest sums up all that a snapshot's numbers refer to, alike in any process.
// Payloads and the code of hooks are left out, and a clip counts by one pose.
func (d *Definition) digest(rig *anim.Rig) uint64 {
	h := fnv.New64a()
	fmt.Fprintln(h, snapshotVersion, d.capacities, d.parameters, d.events.names, d.ids.names, d.plays, d.responses, d.blends)
	for _, o := range d.ops {
		o.payload, o.path = nil, ""
		fmt.Fprintln(h, o)
	}
	for _, m := range d.machines {
		fmt.Fprintln(h, m.name, m.rank, m.initial, m.maxChanges, m.responses, m.rules, m.named)
		for _, s := range m.states {
			s.path, s.hook = "", Hook{words: s.hook.words}
			fmt.Fprintln(h, s)
		}
	}
	pose := anim.NewPose(rig.Skeleton())
	for _, c := range d.clips {
		fmt.Fprintln(h, c.name, c.source, c.length, c.path.Between(0, c.length, 0, 0, c.length))
		for _, m := range c.markers {
			fmt.Fprintln(h, m.Name, m.ID, m.Time, m.Duration)
		}
		pose.Sample(c.clip, c.length/3)
		for j := range anim.Joint(rig.Skeleton().Len()) {
			fmt.Fprintln(h, pose.Local(j))
		}
	}
	return h.Sum64()
}
