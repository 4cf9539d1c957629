package conversation

import (
	"cmp"
	"time"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/internal/snapshot/digest"
	"github.com/poise/poise/layers"
)

// Definition is a compiled [Spec]. It is immutable, and any number of
// conversations on any goroutines may share it.
type Definition struct {
	_ [0]func()
	// Each is nil if its part is left out.
	lifecycle, driver *controller.Definition
	format            *Format

	model *clips.Model // For commands that take frames from its clips.

	listen, apology, leave string
	queue                  int
	blend                  time.Duration
	identity               snapshot.Identity
}

// Compile binds a spec to a library, and to the layers compiled against it whose
// actions it names. The error lists every problem with its key's path.
func Compile(spec Spec, lib *clips.Library, body *layers.Definition) (*Definition, error) {
	problems := spec.check()
	numbersFit := len(problems) == 0
	d := &Definition{model: lib.Model(), queue: spec.Queue, blend: spec.Driver.Blend}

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
	d.listen = action("listen", spec.Listen)
	d.apology = action("apology", spec.Apology)
	d.leave = action("leave", spec.Leave)

	if spec.has(PartStream) {
		var found problem.List
		d.format = newFormat(&spec.Stream, lib, &found)
		if numbersFit {
			d.format.measure(&spec.Stream, &found)
		}
		problems.Add("stream", found.Err())
	}
	if len(problems) > 0 {
		return nil, problems
	}

	if err := d.compileMachines(&spec, lib); err != nil {
		return nil, err
	}
	d.identity = d.identify(&spec)
	return d, nil
}

// compileMachines compiles the controllers of the lifecycle and the driver, if they run.
func (d *Definition) compileMachines(spec *Spec, lib *clips.Library) error {
	var problems problem.List
	var err error
	if spec.has(PartLifecycle) {
		d.lifecycle, err = controller.Compile(lifecycleSpec(spec), lib)
		problems.Add("", err)
	}
	if spec.has(PartDriver) {
		d.driver, err = controller.Compile(driverSpec(&spec.Driver), lib)
		problems.Add("", err)
	}
	return problems.Err()
}

// identify returns what ties a snapshot to the definition. Stored snapshots depend
// on the fingerprint's keys. Times have defaults, and a mask's joints are the
// release's choice, so those go into the build.
func (d *Definition) identify(spec *Spec) snapshot.Identity {
	p := digest.New()
	build := digest.New()
	controllers := backstage.OfType((*controller.Controller)(nil))

	if d.lifecycle != nil {
		p.Key("lifecycle").Text("listen", spec.Listen).Text("apology", spec.Apology).Text("leave", spec.Leave)
		controllers.IdentityOf(d.lifecycle).Add(build, build) // It has the queue and the timeouts.
	}
	if d.format != nil {
		d.format.digest(p, build, &spec.Stream)
	}
	if d.driver != nil {
		p.Key("driver")
		build.Time("blend", d.blend)
		controllers.IdentityOf(d.driver).Add(build, build)
	}
	return snapshot.Identity{Fingerprint: p.Sum(), Build: build.Sum()}
}

// digest adds the stream to a fingerprint and a build.
func (f *Format) digest(p, build *digest.Digest, given *StreamSpec) {
	p.Key("stream").Float("rate", f.rate, 0)
	p.Flag("listed", given.Joints != nil).Value("joints", given.Joints).Value("morphs", given.Morphs)
	p.Text("mask", cmp.Or(given.Mask, "full"))

	build.Value("times", []time.Duration{given.Buffer, given.Start, given.Resume, given.FadeIn, given.FadeOut})
	build.Int("size", int64(f.Size()))
	for i, j := range f.joints {
		build.Key("joint").Int("node", int64(f.skeleton.Node(j))).Float("weight", float64(f.weights[i]), 1)
	}
}

// Has reports whether the definition runs a part.
func (d *Definition) Has(p Part) bool {
	switch p {
	case PartLifecycle:
		return d.lifecycle != nil
	case PartStream:
		return d.format != nil
	case PartDriver:
		return d.driver != nil
	}
	return false
}

// Format returns what a streamed frame holds, or nil if there is no stream.
func (d *Definition) Format() *Format { return d.format }
