package layers

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/internal/snapshot/digest"
)

// identifyProfile leaves the config out of the fingerprint, since no config says
// which of its values were written and which are this release's defaults.
func identifyProfile(name string, p *Profile) snapshot.Identity {
	return snapshot.Identity{
		Fingerprint: digest.New().Text("name", name).Value("set", p.Set).Sum(),
		Build:       buildOf(p.Config),
	}
}

// buildOf sums up a config as the first release did. A key that has been added since
// counts only where it is not at its default, so that older snapshots still match.
func buildOf(config Config) uint64 {
	build := digest.New()
	added := digest.New()
	setAside(added, "", reflect.ValueOf(&config).Elem(), reflect.ValueOf(DefaultConfig()))
	build.Value("config", config)
	if sum := added.Sum(); sum != digest.New().Sum() {
		build.Int("added", int64(sum))
	}
	return build.Sum()
}

var firstConfig = sync.OnceValue(snapshot.FirstLayout[Config])

// setAside zeroes the values of a config that the first release lacked, and adds
// to a digest those of them that are not at their defaults.
func setAside(added *digest.Digest, path string, value, byDefault reflect.Value) {
	if value.Kind() == reflect.Struct {
		for field, inner := range value.Fields() {
			if field.IsExported() {
				setAside(added, problem.Join(path, field.Name), inner, byDefault.FieldByIndex(field.Index))
			}
		}
		return
	}

	if !firstConfig().Has(path) {
		if !value.Equal(byDefault) {
			added.Key(path).Value("value", value.Interface())
		}
		value.SetZero()
	}
}

// identify must be called after everything has been added to the rig. Of that,
// the fingerprint has only the model's own clips. Those made from them, and masks,
// count only by their number, which the saved plan and voices index.
func (d *Definition) identify(model *clips.Model) snapshot.Identity {
	authored := digest.New()
	build := digest.New()
	s := d.rig.Skeleton()
	authored.Float("scale", float64(s.Base().At(1, 1)), 1)
	for j := range anim.Joint(s.Len()) {
		authored.Key("joint").Text("name", s.Name(j)).Int("parent", int64(s.Parent(j))).Int("morphs", int64(len(s.Morphs(j))))
		for _, x := range s.Rest(j).Translation {
			authored.Float("at", math.Round(exact.Mul(float64(x), 1000)), 0)
		}
	}

	for _, leg := range model.Legs {
		authored.Key("leg").Text("name", leg.Name).Int("hip", int64(leg.Hip)).Int("toe", int64(leg.Toe))
	}

	used := map[string]bool{}
	for _, c := range d.rig.Clips() {
		used[c.Name()] = true
	}
	played := slices.DeleteFunc(slices.Clone(model.Clips), func(c *anim.Clip) bool { return !used[c.Name()] })
	slices.SortStableFunc(played, func(a, b *anim.Clip) int { return cmp.Compare(a.Name(), b.Name()) })
	for _, c := range played {
		authored.Clip(c)
	}

	for i := range d.sets {
		d.sets[i].identity.Add(authored, build)
	}
	masks := 0
	for d.rig.Mask(anim.MaskID(masks)) != nil {
		masks++
	}
	build.Value("sizes", []int{len(d.clips), len(d.rig.Clips()), masks})
	return snapshot.Identity{Fingerprint: authored.Sum(), Build: build.Sum()}
}

// identify adds the ports and the extra layers to the definition's identity.
func (s *Stack) identify() snapshot.Identity {
	authored := digest.New()
	build := digest.New()
	s.body.def.identity().Add(authored, build)
	for i := range s.extras {
		m := &s.extras[i]
		authored.Key("layer").Value("ports", m.names)
		if m.part != nil {
			m.part.Identity().Add(authored, build)
		}
	}
	build.Value("ports", s.Ports()).Int("slots", int64(len(s.body.arbiter.Plan().Slots)))
	return snapshot.Identity{Fingerprint: authored.Sum(), Build: build.Sum()}
}
