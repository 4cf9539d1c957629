package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/poise/poise"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/tool/render"
	"github.com/poise/poise/layers"
)

// picture gathers a run's poses and weights. An engine would draw them instead.
type picture struct {
	path  string
	film  bool
	ticks int
	scene render.Scene
}

func newPicture(def *poise.Definition, path string) (*picture, error) {
	kind := strings.ToLower(filepath.Ext(path))
	if kind != ".gif" && kind != ".png" {
		return nil, fmt.Errorf("the output must be a .gif or a .png, not %q", path)
	}
	ports := []string{layers.PortAction, conversation.PortStream, layers.PortTalk}
	p := &picture{path: path, film: kind == ".gif"}
	p.scene = render.Scene{
		Model: def.Model(),
		Chart: render.Chart{Ports: ports, Weight: make([][]float32, len(ports))},
		View:  render.View{Columns: 8},
	}
	return p, nil
}

// add takes a tick. A film has 15 frames a second, and a sheet one.
func (p *picture) add(c *poise.Character) {
	chart := &p.scene.Chart
	for i, port := range chart.Ports {
		_, weight := c.Weight(port)
		chart.Weight[i] = append(chart.Weight[i], weight)
	}
	chart.Duration = c.Now()
	p.ticks++
	if p.ticks%tickRate != 0 && (!p.film || p.ticks%(tickRate/15) != 0) {
		return
	}
	caption := c.Dialogue().String()
	if c.Conversation().Stream().Phase == conversation.StreamUnderrun {
		caption = "stalled"
	} else if c.Conversation().Status().State == conversation.WaitingForActorApologizeFinished {
		caption = "apologizing"
	}
	p.scene.Frames = append(p.scene.Frames, render.Frame{
		Time:    c.Now(),
		Root:    c.Root().Matrix(),
		Joints:  c.Pose().Matrices(nil),
		Caption: caption,
	})
}

func (p *picture) write() error {
	var file bytes.Buffer
	var err error
	if p.film {
		err = render.GIF(&file, &p.scene, nil)
	} else {
		err = render.Sheet(&file, &p.scene)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(p.path, file.Bytes(), 0o666)
}
