package poise

import (
	"errors"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
)

// Graph returns the compiled state graph, or nil if there is none.
func (d *Definition) Graph() *graph.Definition { return d.graph }

// Graph returns the character's state graph, or nil if it has none. It takes the
// slots, events, requests and velocity command, and gives the gains and the shaped
// velocity. The character ticks and saves it, and lists its events.
func (c *Character) Graph() *graph.Graph { return c.graph }

func (d *Definition) compileGraph(spec *Spec, problems *problem.List) {
	var err error
	switch {
	case spec.Graph == nil:
	case spec.Controller != nil:
		err = errors.New("a graph stands in place of a controller, so a character cannot have both")
	default:
		d.graph, err = graph.Compile(spec.Graph, d.library, spec.GraphHost, controller.Options{OverLocomotion: d.hasSet})
	}
	problems.Add("graph", err)
}

// readGraph loads the system that a character file names, if any, and reports
// false if it could not.
func (r *reader) readGraph(v yamlfile.Value, spec *Spec) bool {
	if !v.Present() {
		return true
	}
	var keys struct {
		System string `yaml:",short"`
		Mods   string
	}

	v.Decode(&keys)
	if keys.System == "" {
		r.file.Add("graph.system", errors.New("the path of a system file is required"))
		return false
	}

	o := graph.LoadOptions{Files: r.options.Files, Limits: r.options.Model.Limits, OnFile: r.options.Model.OnFile}
	if keys.Mods != "" {
		o.Mods = yamlfile.Beside(r.path, keys.Mods)
	}
	system, err := graph.Load(yamlfile.Beside(r.path, keys.System), o)
	r.file.Add("graph", err)
	spec.Graph = system
	spec.GraphHost = r.options.GraphHost
	return err == nil
}
