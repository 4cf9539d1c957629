package command

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
)

// Vocabulary reads the commands of items. It is immutable.
type Vocabulary[T any] struct {
	words []word[T]        // In the order that an item's commands are given.
	users map[string][]int // By key: the words that have it.
	keys  *yamlfile.Keys
}

// word is a kind, made ready to read.
type word[T any] struct {
	Kind[T]
	keys  []key
	rules *Rules
}

// NewVocabulary returns the vocabulary of some kinds, in the order that they apply.
// head is the struct for an item's keys that belong to no command. It fails if a
// key would have two meanings: only keys that go with commands may be shared.
func NewVocabulary[T any](head reflect.Type, kinds []Kind[T]) (*Vocabulary[T], error) {
	v := &Vocabulary[T]{users: map[string][]int{}}
	meanings := meanings{}
	for _, k := range keysOf(head) {
		meanings[names.Fold(k.name)] = meaning{spelling: k.name}
	}

	var all []string
	for i, kind := range kinds {
		w := word[T]{Kind: kind, keys: keysOf(kind.Type), rules: RulesOf(kind.Type)}
		for n, k := range w.keys {
			if err := meanings.add(meaning{spelling: k.name, shared: n > 0}); err != nil {
				return nil, err
			}
			if v.users[k.name] == nil {
				all = append(all, k.name)
			}
			v.users[k.name] = append(v.users[k.name], i)
		}
		v.words = append(v.words, w)
	}
	v.keys = yamlfile.KeysOf(head, all...)
	return v, nil
}

// meanings has the keys so far by their folded form, which is how files match them.
type meanings map[string]meaning

type meaning struct {
	spelling string
	shared   bool // Whether it only goes with commands.
}

func (all meanings) add(m meaning) error {
	folded := names.Fold(m.spelling)
	if before, known := all[folded]; known && (before != m || !m.shared) {
		return fmt.Errorf("the key %q of a command is taken; put a dot in it, as in game.%s", m.spelling, m.spelling)
	}
	all[folded] = m
	return nil
}

// Command is one that has been read.
type Command[T any] struct {
	Key   string
	Part  string // As in its [Kind].
	Value any    // A pointer to the struct.

	give func(command any, target T) error
}

// Give gives the command. It may be given any number of times.
func (c *Command[T]) Give(target T) error { return c.give(c.Value, target) }

// Checker is a command with rules that its tags cannot state. The problems in its
// error have paths below the item.
type Checker interface{ Check() error }

// Read decodes an item into its head, and returns its commands in order. Problems
// are noted in the item's file.
func (v *Vocabulary[T]) Read(item yamlfile.Value, head any) (commands []Command[T]) {
	given := item.DecodeKeys(head, v.keys)
	var concerned []int
	for _, pair := range given {
		concerned = append(concerned, v.users[pair.Key]...)
	}
	slices.Sort(concerned)

	// The words that are given read their keys first. Any key that is then left
	// over lacks its command.
	r := reading{given: given, uses: make([]use, len(given))}
	var others []*word[T]
	for _, i := range slices.Compact(concerned) {
		w := &v.words[i]
		value := reflect.New(w.Type)
		if !r.readFirst(w.keys[0], value.Elem()) {
			others = append(others, w)
			continue
		}
		r.readRest(w.keys[1:], value.Elem())
		if err := w.check(value); err != nil {
			item.Add(err)
			continue // Giving it would only report the same again.
		}
		commands = append(commands, Command[T]{Key: w.keys[0].name, Part: w.Part, Value: value.Interface(), give: w.give})
	}
	for _, w := range others {
		item.Add(v.findStrays(&r, w))
	}
	return commands
}

func (w *word[T]) check(value reflect.Value) error {
	var problems problem.List
	problems.Add("", w.rules.Check(value.Elem()))
	if checker, ok := value.Interface().(Checker); ok {
		problems.Add("", checker.Check())
	}
	return problems.Err()
}

// findStrays reports the keys that would go with a word which was not given, unless
// another has used them or they are zero.
func (v *Vocabulary[T]) findStrays(r *reading, w *word[T]) error {
	var problems problem.List
	for _, k := range w.keys[1:] {
		i := r.find(k.name)
		if i < 0 || r.uses[i] != unused {
			continue
		}
		r.uses[i] = used
		field := reflect.New(w.Type.FieldByIndex(k.index).Type)
		r.given[i].Value.Decode(field.Interface())
		if field.Elem().IsZero() {
			continue
		}

		var wanted []string
		for _, user := range v.users[k.name] {
			wanted = append(wanted, v.words[user].keys[0].name)
		}
		problems.Add(k.name, Stray(strings.Join(wanted, " or ")))
	}
	return problems.Err()
}

// Stray returns the error for a key that lacks the one that it goes with.
func Stray(needs string) error { return fmt.Errorf("this goes with %s, which the item lacks", needs) }

// reading is an item's keys, and what has become of each.
type reading struct {
	given []yamlfile.Pair
	uses  []use
}

type use uint8

const (
	unused use = iota
	used
	taken // No later command may have it.
)

func (r *reading) find(key string) int {
	return slices.IndexFunc(r.given, func(pair yamlfile.Pair) bool { return pair.Key == key && pair.Value.Present() })
}

// readFirst decodes a command's first key, and reports whether that gives it.
func (r *reading) readFirst(k key, command reflect.Value) bool {
	i := r.find(k.name)
	if i < 0 {
		return false
	}
	field := command.FieldByIndex(k.index)
	r.given[i].Value.Decode(field.Addr().Interface())
	return gives(field)
}

func (r *reading) readRest(keys []key, command reflect.Value) {
	for _, k := range keys {
		i := r.find(k.name)
		if i < 0 || r.uses[i] == taken {
			continue
		}
		r.given[i].Value.Decode(command.FieldByIndex(k.index).Addr().Interface())
		r.uses[i] = used
		if k.takes {
			r.uses[i] = taken
		}
	}
}
