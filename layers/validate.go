package layers

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
)

const (
	// longest bounds a tick and every time given, so that sums cannot overflow.
	longest = 24 * time.Hour
	// farthest bounds positions and speeds, so that their squares stay finite.
	farthest = 1e9
)

// Validate returns an error that names every key that is out of range.
func (c *Config) Validate() error {
	var problems problem.List
	checkRanges(&problems, "", reflect.ValueOf(*c), "")

	ordered := func(path, other string, value, least float64) {
		if value < least {
			problems.Addf(path, "%g is out of range: it must be at least %s, which is %g", value, other, least)
		}
	}
	ordered("idle.intervalMax", "intervalMin", exact.Seconds(c.Idle.IntervalMax), exact.Seconds(c.Idle.IntervalMin))
	ordered("locomotion.turn180Angle", "turnAngle", c.Locomotion.Turn180Angle, c.Locomotion.TurnAngle)
	ordered("proximity.far", "near", c.Proximity.Far, c.Proximity.Near)

	if c.Curve > anim.EaseSmootherstep {
		problems.Addf("curve", "there is no curve %d", c.Curve)
	}
	if c.WalkingTalk.Mode > WalkingSuppress {
		problems.Addf("walkingTalk.mode", "there is no mode %d", c.WalkingTalk.Mode)
	}
	if c.Transitions > TransitionsInertial {
		problems.Addf("transitions", "there is no kind %d", c.Transitions)
	}
	if c.StartPhase > StartPhaseRandom {
		problems.Addf("startPhase", "there is no start phase %d", c.StartPhase)
	}
	return problems.Err()
}

// checkRanges checks every number and time in v against its field's range tag.
func checkRanges(problems *problem.List, path string, v reflect.Value, tag string) {
	switch {
	case v.Kind() == reflect.Pointer && !v.IsNil():
		checkRanges(problems, path, v.Elem(), tag)
	case v.Kind() == reflect.Struct:
		for _, f := range reflect.VisibleFields(v.Type()) {
			if key, _ := yamlfile.Key(f); key != "" {
				checkRanges(problems, problem.Join(path, key), v.FieldByIndex(f.Index), f.Tag.Get("range"))
			}
		}
	case v.Type() == reflect.TypeFor[time.Duration]():
		problems.Add(path, checkTime(time.Duration(v.Int())))
	case v.Kind() == reflect.Float64:
		lo, hi := parseRange(tag)
		problems.Add(path, checkRange(v.Float(), lo, hi))
	}
}

// parseRange reads a range tag, such as "0,1". Without one, a number may not be negative.
func parseRange(tag string) (lo, hi float64) {
	least, most, ok := strings.Cut(tag, ",")
	if !ok {
		return 0, farthest
	}
	lo, _ = strconv.ParseFloat(least, 64)
	hi, _ = strconv.ParseFloat(most, 64)
	return lo, hi
}

func checkRange(x, lo, hi float64) error {
	if lo <= x && x <= hi {
		return nil
	}
	return fmt.Errorf("%g is out of range: it must be from %g to %g", x, lo, hi)
}

func checkTime(d time.Duration) error {
	if d >= 0 && d <= longest {
		return nil
	}
	if err := checkRange(exact.Seconds(d), 0, exact.Seconds(longest)); err != nil {
		return fmt.Errorf("%w seconds", err)
	}
	return nil
}

// checkNumbers checks a command's coordinates, angles or speeds.
func checkNumbers(what string, xs ...float32) error {
	for _, x := range xs {
		if !(math.Abs(float64(x)) <= farthest) {
			return fmt.Errorf("%s: %g is not a number from %g to %g", what, x, -farthest, farthest)
		}
	}
	return nil
}

// named puts a command's argument before an error, if there is one.
func named(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", what, err)
}

// valueOr returns what an optional field points to, or a default.
func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}
