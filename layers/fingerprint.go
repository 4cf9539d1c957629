package layers

import (
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/journal"
	"github.com/poise/poise/internal/yamlfile"
)

// A snapshot belongs to a definition by what its author wrote and what its
// numbers index. The poses in clips are left out, and so are keys at their
// defaults, so that neither a re-export nor a later release orphans snapshots.

// describeProfile sums up a profile as its file gives it.
func describeProfile(name string, p *Profile) uint64 {
	h := fnv.New64a()
	fmt.Fprintf(h, "%q %s ", name, journal.Changes(DefaultConfig(), p.Config))
	describe(h, reflect.ValueOf(p.Set))
	return h.Sum64()
}

func describe(w io.Writer, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		describe(w, v.Elem())
	case reflect.Struct:
		for field, value := range v.Fields() {
			if !value.IsZero() {
				key, _ := yamlfile.Key(field)
				fmt.Fprintf(w, "%s(", key)
				describe(w, value)
				fmt.Fprint(w, ")")
			}
		}
	case reflect.Map:
		entries := map[string]reflect.Value{}
		for key, value := range v.Seq2() {
			entries[key.String()] = value
		}
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			fmt.Fprintf(w, "%q", key)
			describe(w, entries[key])
		}
	case reflect.Slice, reflect.Array:
		for _, item := range v.Seq2() {
			describe(w, item)
			fmt.Fprint(w, ",")
		}
	default:
		fmt.Fprintf(w, "%q", fmt.Sprint(v))
	}
}

// digest identifies the definition, in any process. It must be called after
// everything has been added to the rig.
func (d *Definition) digest() uint64 {
	h, s := fnv.New64a(), d.rig.Skeleton()
	for j := range anim.Joint(s.Len()) {
		fmt.Fprintf(h, "%q %d %d", s.Name(j), s.Parent(j), len(s.Morphs(j)))
		for _, x := range s.Rest(j).Translation {
			fmt.Fprint(h, " ", math.Round(float64(x)*1000)+0)
		}
	}
	for _, c := range d.rig.Clips() {
		fmt.Fprintf(h, "%q %d", c.Name(), c.Duration().Round(time.Millisecond))
		for _, m := range c.Markers() {
			fmt.Fprintf(h, "%q %d %d", m.Name, m.Time.Round(time.Microsecond), m.Duration.Round(time.Microsecond))
		}
	}
	for id := anim.MaskID(0); d.rig.Mask(id) != nil; id++ {
		for j := range anim.Joint(s.Len()) {
			fmt.Fprint(h, math.Round(float64(d.rig.Mask(id).Weight(j))*1000), " ")
		}
	}
	for i := range d.sets {
		fmt.Fprint(h, d.sets[i].authored, " ")
	}
	return h.Sum64()
}
