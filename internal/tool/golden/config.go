package golden

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// tuning is the values of a config that are not at their defaults, by paths such
// as "talk.weight". It never fails a check: it only names the cause of a failure.
// One that has been made is not changed, so states share it.
type tuning map[string]string

func tuningOf(c layers.Config) tuning {
	t := tuning{}
	t.add("", journal.Changes(layers.DefaultConfig(), c))
	return t
}

// add takes in nested keys, which are names and values in turn, below a prefix such as "talk.".
func (t tuning) add(prefix string, keys journal.Keys) {
	for pair := range slices.Chunk(keys, 2) {
		path := fmt.Sprint(prefix, pair[0])
		switch value := pair[1].(type) {
		case nil:
		case journal.Keys:
			t.add(path+".", value)
		case time.Duration:
			t[path] = number(exact.Seconds(value))
		default:
			t[path] = fmt.Sprint(value)
		}
	}
}

// words returns each path and its value in turn.
func (t tuning) words() (words []string) {
	for _, path := range slices.Sorted(maps.Keys(t)) {
		words = append(words, quote(path), quote(t[path]))
	}
	return words
}

// changesSince has a sentence for each value that differs.
func (t tuning) changesSince(want tuning) (changes []string) {
	for _, path := range keysOfEither(t, want) {
		if t[path] != want[path] {
			actual := cmp.Or(t[path], "the default")
			expected := cmp.Or(want[path], "the default")
			changes = append(changes, fmt.Sprintf("config %s is %s, expected %s", path, actual, expected))
		}
	}
	return changes
}
