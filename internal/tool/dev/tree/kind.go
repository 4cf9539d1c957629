package tree

import (
	"github.com/poise/poise/internal/yamlfile"
)

// kinds gives the keys that tell each kind of file. The first that fits wins.
var kinds = []struct{ key, kind string }{
	{
		key:  "model",
		kind: "character",
	}, {
		key:  "duration",
		kind: "scenario",
	}, {
		key:  "initial_state",
		kind: "system",
	}, {
		key:  "id",
		kind: "mod",
	}, {
		key:  "set",
		kind: "profile",
	}, {
		key:  "config",
		kind: "profile",
	},
}

// Kind returns which of our formats some YAML is in, or "" if it is in none.
func Kind(text []byte) string {
	f, err := yamlfile.Parse("", text)
	if err != nil {
		return ""
	}
	f.Root().Pairs()
	for _, k := range kinds {
		if f.Has(k.key) {
			return k.kind
		}
	}
	return ""
}
