package main

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
)

// The keys for a character's first actions, and for its controller's first events.
var (
	actionKeys = []ebiten.Key{
		ebiten.Key1, ebiten.Key2, ebiten.Key3, ebiten.Key4, ebiten.Key5, ebiten.Key6,
		ebiten.Key7, ebiten.Key8, ebiten.Key9, ebiten.Key0, ebiten.KeyO, ebiten.KeyU,
	}
	eventKeys = []ebiten.Key{ebiten.KeyQ, ebiten.KeyW, ebiten.KeyE, ebiten.KeyR}
)

type controls struct {
	actions, events []string // One for each key.
	goal            mgl32.Vec3
	stepped         bool // Whether to draw the last tick as it is, for comparison.
}

func newControls(def *poise.Definition) controls {
	actions := def.Actions()
	var events []string
	if def.Controller() != nil {
		events = def.Controller().Events()
	}
	return controls{
		actions: actions[:min(len(actions), len(actionKeys))],
		events:  events[:min(len(events), len(eventKeys))],
	}
}

func (g *game) handleInput(elapsed time.Duration) error {
	pressed := inpututil.IsKeyJustPressed
	if pressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	if pressed(ebiten.KeyF12) {
		g.hud.wantShot = true
	}
	if pressed(ebiten.KeyI) {
		g.controls.stepped = !g.controls.stepped
	}
	g.camera.orbit(axis(ebiten.KeyLeft, ebiten.KeyRight), axis(ebiten.KeyUp, ebiten.KeyDown), elapsed)

	// A command that the character refuses or lacks the clips for is only reported.
	for _, err := range []error{g.walk(), g.point(), g.talk(), g.act()} {
		g.hud.report(err)
	}
	return nil
}

func axis(less, more ebiten.Key) (x float32) {
	if ebiten.IsKeyPressed(less) {
		x--
	}
	if ebiten.IsKeyPressed(more) {
		x++
	}
	return x
}

func (g *game) walk() error {
	if !inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		return nil
	}
	o := layers.MoveOptions{Gait: layers.GaitWalk}
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		o.Gait = layers.GaitJog
	}
	g.controls.goal = g.camera.pick(ebiten.CursorPosition())
	g.controls.goal[1] = 0
	_, err := g.character.MoveTo([]mgl32.Vec3{g.controls.goal}, o)
	return err
}

func (g *game) point() (err error) {
	c := g.character
	target := g.camera.pick(ebiten.CursorPosition())
	pointing := c.Pointing()
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyP) || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight):
		_, err = c.PointAt(target, layers.PointOptions{})
	case ebiten.IsKeyPressed(ebiten.KeyP) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight):
		err = c.Track(pointing, target)
	case inpututil.IsKeyJustReleased(ebiten.KeyP) || inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonRight):
		c.Stop(pointing)
	}
	return err
}

func (g *game) talk() error {
	switch {
	case !inpututil.IsKeyJustPressed(ebiten.KeyT):
		return nil
	case g.character.Dialogue() == layers.Speaking:
		return g.character.SetDialogue(layers.Idle)
	}
	return g.character.SetDialogue(layers.Speaking)
}

// speak stands in for the loudness of a voice: syllables, with a stress every
// few that fires a beat. For real sound, use a [layers.Meter].
func speak(c *poise.Character) error {
	if c.Dialogue() != layers.Speaking {
		return nil
	}
	t := c.Now().Seconds()
	energy := 0.4 + 0.04*math.Sin(20*t)
	if math.Mod(t, 2.3) < 0.3 {
		energy = 0.95
	}
	return c.SetEnergy(float32(energy))
}

func (g *game) act() (err error) {
	c := g.character
	if inpututil.IsKeyJustPressed(ebiten.KeyX) {
		c.Stop(c.Action())
		c.Stop(c.Moving())
	}
	for i, action := range g.controls.actions {
		if inpututil.IsKeyJustPressed(actionKeys[i]) {
			_, err = c.Play(action, layers.PlayOptions{})
		}
	}
	for i, event := range g.controls.events {
		if inpututil.IsKeyJustPressed(eventKeys[i]) {
			_, err = c.Controller().Dispatch(event)
		}
	}
	return err
}

// drawMarks shows where the character is going, and what it points at.
func (g *game) drawMarks() {
	c := g.character
	size := g.camera.size / 50
	if c.Phase(c.Moving()) != layers.PhaseOver {
		green := mgl32.Vec3{0.1, 0.6, 0.2}
		g.stage.addBox(mgl32.Translate3D(g.controls.goal.Elem()).Mul4(mgl32.Scale3D(2*size, size/4, 2*size)), green)
	}
	if c.Phase(c.Pointing()) != layers.PhaseOver {
		red := mgl32.Vec3{0.8, 0.05, 0.05}
		target, _ := c.PointingAt()
		g.stage.addBox(mgl32.Translate3D(target.Elem()).Mul4(mgl32.Scale3D(size, size, size)), red)
	}
}

const fixedKeys = `click   walk; with Shift, jog
hold P  point at the cursor
T       talk
X       stop
arrows  camera
F12     screenshot
`

func (c *controls) help(rate int) string {
	var b strings.Builder
	b.WriteString(fixedKeys)
	fmt.Fprintf(&b, "I       interpolate %d Hz: %v\n\n", rate, !c.stepped)
	for i, action := range c.actions {
		fmt.Fprintf(&b, "%s  %s\n", strings.TrimPrefix(actionKeys[i].String(), "Digit"), action)
	}
	for i, event := range c.events {
		fmt.Fprintf(&b, "%s  controller: %s\n", eventKeys[i], event)
	}
	return b.String()
}
