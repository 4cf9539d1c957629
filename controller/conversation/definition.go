package conversation

import (
	"reflect"
	"time"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/internal/digest"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

// Definition is a compiled [Spec]. It is immutable, and any number of
// conversations on any goroutines may share it.
type Definition struct {
	// Each is nil if its part is left out.
	lifecycle, driver *controller.Definition
	format            *Format

	listen, apology, leave string
	queue                  int
	blend                  time.Duration
	fingerprint            uint64
}

// Compile binds a spec to a library, and to the layers compiled against it whose
// actions it names. The error lists every problem with its key's path.
func Compile(spec Spec, lib *clips.Library, body *layers.Definition) (*Definition, error) {
	problems := spec.check()
	numbersFit := len(problems) == 0
	d := &Definition{queue: spec.Queue, blend: spec.Driver.Blend}
	action := func(key, name string) string {
		switch {
		case name == "":
		case !spec.has(PartLifecycle):
			problems.Addf(key, "the lifecycle plays this action, and it is left out")
		case body != nil && names.Index(name, body.Actions()) < 0:
			problems.Add(key, names.Unknown("action", name, body.Actions()))
		}
		return names.Fold(name)
	}
	d.listen, d.apology, d.leave = action("listen", spec.Listen), action("apology", spec.Apology), action("leave", spec.Leave)
	if spec.has(PartStream) {
		var found problem.List
		if d.format = newFormat(&spec.Stream, lib, &found); numbersFit {
			d.format.measure(&spec.Stream, &found)
		}
		problems.Add("stream", found.Err())
	}
	if len(problems) > 0 {
		return nil, problems
	}
	var err error
	if spec.has(PartLifecycle) {
		d.lifecycle, err = controller.Compile(lifecycleSpec(&spec), lib)
		problems.Add("", err)
	}
	if spec.has(PartDriver) {
		d.driver, err = controller.Compile(driverSpec(&spec.Driver), lib)
		problems.Add("", err)
	}
	if len(problems) > 0 {
		return nil, problems
	}
	d.fingerprint = d.digest(&spec)
	return d, nil
}

// digest sums up what a spec's running parts were given, where it is not the default.
func (d *Definition) digest(spec *Spec) uint64 {
	sum, defaults := digest.New(), DefaultSpec()
	times := func(given, defaults any) {
		fallback := reflect.ValueOf(defaults)
		for f, v := range reflect.ValueOf(given).Fields() {
			if key, _ := yamlfile.Key(f); f.Type == reflect.TypeFor[time.Duration]() {
				sum.Int(key, v.Int()-fallback.FieldByIndex(f.Index).Int())
			}
		}
	}
	if d.lifecycle != nil {
		sum.Key("lifecycle").Text("listen", d.listen).Text("apology", d.apology).Text("leave", d.leave).Int("queue", int64(spec.Queue-defaults.Queue))
		times(spec.Timeouts, defaults.Timeouts)
	}
	if f := d.format; f != nil {
		sum.Key("stream").Float("rate", f.rate, defaults.Stream.Rate)
		times(spec.Stream, defaults.Stream)
		for i, j := range f.joints {
			sum.Key("joint").Int("node", int64(f.skeleton.Node(j))).Float("weight", float64(f.weights[i]), 1)
		}
		for _, targets := range f.morphs {
			sum.Key("morph")
			for _, t := range targets {
				sum.Key("target").Int("node", int64(f.skeleton.Node(t.joint))).Int("index", int64(t.morph))
			}
		}
	}
	if d.driver != nil {
		sum.Key("driver")
		times(spec.Driver, defaults.Driver)
	}
	return sum.Sum()
}

// Fingerprint returns a hash of the authored values that is the same in any process.
func (d *Definition) Fingerprint() uint64 { return d.fingerprint }

// Has reports whether the definition runs a part.
func (d *Definition) Has(p Part) bool {
	running := []bool{d.lifecycle != nil, d.format != nil, d.driver != nil}
	return int(p) < len(running) && running[p]
}

// Format returns what a streamed frame holds, or nil if there is no stream.
func (d *Definition) Format() *Format { return d.format }
