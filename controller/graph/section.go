package graph

import (
	"slices"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/yamlfile"
)

type value = yamlfile.Value

// as decodes a value, or gives zero if it is absent. Its mistakes are added to its file's.
func as[T any](v value) (x T) {
	v.Decode(&x)
	return x
}

// section is the keys of a map that may have others.
type section struct {
	place
	values map[string]value // By their proper spelling.
	others []yamlfile.Pair
}

// readSection sorts a map's keys into the known ones and the others. It reports
// a key that is given in two spellings.
func readSection(s *source, v value, known []string) section {
	keys := section{place: s.at(v), values: map[string]value{}}
	for _, p := range v.Pairs() {
		i := slices.Index(known, p.Key)
		if i < 0 {
			i = names.Index(p.Key, known)
		}
		if i < 0 {
			keys.others = append(keys.others, p)
			continue
		}

		if first, repeated := keys.values[known[i]]; repeated {
			s.at(p.Value).failf("key %q is repeated; the first is at %s", p.Key, s.at(first).where())
			continue
		}
		keys.values[known[i]] = p.Value
	}
	return keys
}

// at returns where a key is, or where it would be.
func (s *section) at(key string) place {
	if v, given := s.values[key]; given {
		return s.source.at(v)
	}
	return s.below(key)
}

// warnOfOthers reports unknown keys, except those that only a robot has a use for.
func (l *loader) warnOfOthers(s *section, known []string, robots ...string) {
	for _, p := range s.others {
		if names.Index(p.Key, robots) < 0 {
			l.warnf(s.source.at(p.Value), "%w", names.Unknown("key", p.Key, known))
		}
	}
}
