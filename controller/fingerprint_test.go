package controller_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
)

func fingerprintOf(def *controller.Definition, err error) uint64 {
	return backstage.OfType((*controller.Controller)(nil)).IdentityOf(must(def, err)).Fingerprint
}

func fingerprint(spec controller.Spec) uint64 {
	return fingerprintOf(controller.Compile(spec, library()))
}

func TestAFingerprintNeverChanges(t *testing.T) {
	assert.Equal(t, "cd0052c8cc18f501", fmt.Sprintf("%016x", fingerprint(fighter())), "users' stored snapshots hold this number")
}

func TestAFingerprintIgnoresSpellingAndPoses(t *testing.T) {
	of := func(text string) uint64 { return fingerprintOf(compileText(text, library())) }
	short := of("states: {a: {timeline: [{type: play, clip: idle}, {type: emit, event: e}]}}")
	assert.Equal(t, short, of(`{machines: [{name: controller, states: {a: {timeline: {steps: [
		{type: play, clip: idle, options: {weight: 1, speedRatio: 1, fadeIn: 0}}, {type: emit, event: e, payload: 3}]}}}}]}`))

	withLength := func(length time.Duration) uint64 {
		still := must(anim.Bake(model.Skeleton, anim.Animation{Name: "idle", Duration: length}))
		lib := clips.NewLibrary(&clips.Model{Skeleton: model.Skeleton, Clips: []*anim.Clip{still}})
		return fingerprintOf(compileText("states: {a: {timeline: [{type: play, clip: idle}, {type: emit, event: e}]}}", lib))
	}
	assert.Equal(t, short, withLength(time.Second))
	assert.NotEqual(t, short, withLength(time.Second+ms))
}

// Every number and switch of a spec is nudged in turn, so that a field cannot be
// added to one and forgotten in the other.
func TestAFingerprintCoversEveryValue(t *testing.T) {
	build := func() *controller.Spec {
		sync := func(target string) *controller.Sync { return &controller.Sync{Target: target} }
		play := controller.Play{Clip: "attack", SpeedRatio: new(0.5), Weight: new(0.5), Sync: sync("attack")}
		spec := fighter()
		spec.Rules = append(spec.Rules, controller.Rule{Name: "extra", To: "extra", Sync: sync(""), Curve: new(anim.EaseLinear)})
		spec.States = append(spec.States, controller.State{Name: "extra", Timeline: controller.Steps{
			play, controller.Wait(ms), controller.WaitFrame{}, controller.Stop{}, controller.Parallel{Steps: controller.Steps{play}},
		}})
		return &spec
	}
	base, tried := fingerprint(*build()), 0
	for n := 0; ; n++ {
		spec, left := build(), n
		path := nudge(reflect.ValueOf(spec).Elem(), "", &left)
		if path == "" {
			break
		}
		if def, err := controller.Compile(*spec, library()); err == nil {
			tried++
			assert.NotEqual(t, base, fingerprintOf(def, nil), path)
		}
	}
	assert.Greater(t, tried, 100)
}

// nudge changes the value that comes after *skip others, and returns its path.
func nudge(v reflect.Value, path string, skip *int) string {
	switch v.Kind() {
	case reflect.Struct:
		for f, field := range v.Fields() {
			if f.IsExported() && f.Name != "Payload" {
				if found := nudge(field, path+"."+f.Name, skip); found != "" {
					return found
				}
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			if found := nudge(v.Index(i), fmt.Sprintf("%s[%d]", path, i), skip); found != "" {
				return found
			}
		}
	case reflect.Pointer:
		if !v.IsNil() {
			return nudge(v.Elem(), path, skip)
		}
	case reflect.Interface:
		if !v.IsNil() {
			changed := reflect.New(v.Elem().Type()).Elem()
			changed.Set(v.Elem())
			defer v.Set(changed)
			return nudge(changed, path, skip)
		}
	case reflect.String:
	default:
		if *skip--; *skip >= 0 {
			break
		}
		switch {
		case v.Type() == reflect.TypeFor[time.Duration](), v.Type() == reflect.TypeFor[controller.Wait]():
			v.SetInt(v.Int() + int64(ms))
		case v.CanInt():
			v.SetInt(v.Int() + 1)
		case v.CanUint():
			v.SetUint(v.Uint() + 1)
		case v.CanFloat():
			v.SetFloat(v.Float() + 0.25)
		default:
			v.SetBool(!v.Bool())
		}
		return path
	}
	return ""
}

func TestASnapshotKeepsTheNotificationsOfCallsBeforeIt(t *testing.T) {
	r := begin(t, `states: {a: {responses: [{event: e, target: {targetState: b}}]}, b: {timeline: [
		{type: emit, event: x, payload: 5}, {type: play, clip: attack}]}}`)
	must(r.Dispatch("e", 1, 2))
	must(r.Dispatch("unknown"))
	r.ok(r.Playback("attack").Seek(400*ms, true))
	restored := controller.New(r.Definition(), controller.Options{})
	check(restored.Restore(must(r.Save(nil))))
	check(restored.Tick(ms))
	assert.Equal(t, r.ok(r.Tick(ms)).heard, restored.Notifications())
	var payloads []any
	for _, n := range restored.Notifications() {
		if n.Payload != nil {
			payloads = append(payloads, n.Payload)
		}
	}
	assert.Equal(t, []any{5.0, 7}, payloads)
}
