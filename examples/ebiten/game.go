package main

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/poise/poise"
)

// longestFrame keeps a stall, such as a dragged window, from becoming a burst of ticks.
const longestFrame = 250 * time.Millisecond

type game struct {
	character *poise.Character
	stepper   poise.Stepper
	presenter *poise.Presenter
	clock     time.Duration // The moment to draw, on the character's clock.
	lastFrame time.Time

	controls controls
	hud      hud
	camera   camera
	figure   figure
	prop     *prop // Nil for a rig without a right arm.
	hand     []mgl32.Mat4
	stage    *stage
}

func newGame(def *poise.Definition, rate int, shots string) (*game, error) {
	stage, err := newStage()
	if err != nil {
		return nil, err
	}

	c := def.New(1)
	model := def.Model()
	return &game{
		character: c,
		stepper:   poise.Stepper{Rate: rate},
		presenter: poise.NewPresenter(c),
		lastFrame: time.Now(),
		controls:  newControls(def),
		hud:       hud{shots: shots},
		camera:    newCamera(float32(model.Skeleton.Size())),
		figure:    figure{model: model},
		prop:      newProp(model),
		stage:     stage,
	}, nil
}

// Update runs once a frame. It ticks until the character has reached the clock,
// which leaves the clock between the last two ticks.
func (g *game) Update() error {
	now := time.Now()
	elapsed := min(now.Sub(g.lastFrame), longestFrame)
	g.clock += elapsed
	g.lastFrame = now

	if err := g.handleInput(elapsed); err != nil {
		return err
	}

	for g.character.Now() < g.clock {
		g.hud.report(speak(g.character))
		if err := g.character.Tick(g.stepper.Next()); err != nil {
			return err
		}
		g.presenter.Capture()
		g.hud.observe(g.character)
	}

	_, root := g.presenter.At(g.clock)
	g.camera.follow(root.Position, elapsed)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	at := g.clock
	if g.controls.stepped {
		at = g.character.Now()
	}
	pose, root := g.presenter.At(at)

	g.stage.begin(&g.camera)
	g.figure.draw(g.stage, pose, root.Matrix())
	if g.prop != nil {
		g.hand = pose.World(g.hand, root.Matrix(), g.prop.joint)
		g.prop.draw(g.stage, g.hand[0])
	}
	g.drawMarks()
	g.stage.end(screen)

	g.hud.draw(screen, g.character, g.controls.help(g.stepper.Rate))
}

func (g *game) Layout(int, int) (int, int) { return width, height }
