package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
)

// game is the loop that plays the script, and tells what happens.
type game struct {
	player *player
	dummy  dummy
	clock  poise.Stepper
	out    io.Writer

	watch func() // If it is set, it is called after each tick.
}

func newGame(hero, follower *poise.Character, rate int, out io.Writer) (*game, error) {
	p, err := newPlayer(hero, follower)
	p.motor.position = playerStart

	g := &game{player: p, dummy: dummy{position: dummyStart}, clock: poise.Stepper{Rate: rate}, out: out}
	return g, errors.Join(err, hero.Warp(playerStart, 0), follower.Warp(followerStart, 0))
}

func (g *game) play(b *beat) error {
	p := g.player
	g.tell("%s", b.name)
	if b.blow != "" {
		behind := mgl32.Rotate3DY(p.motor.yaw).Mul3x1(mgl32.Vec3{1, 0, -3})
		if err := p.hurt(b.blow, behind); err != nil {
			return err
		}
	}

	for start := g.clock.Now(); ; {
		in, going := b.input(g.clock.Now()-start, time.Second/time.Duration(g.clock.Rate), p.motor.position, &g.dummy)
		if !going {
			return nil
		}
		if err := g.tick(in); err != nil {
			return err
		}
	}
}

func (g *game) tick(in pad) error {
	dt := g.clock.Next()
	hits := g.dummy.hits
	g.dummy.slide(float32(dt.Seconds()))
	if err := g.player.update(in, &g.dummy, dt); err != nil {
		return err
	}

	if g.dummy.hits > hits {
		g.tell("  the blade hits the dummy")
	}
	for _, e := range g.player.hero.Events() {
		g.tellEvent(&e)
	}
	if g.watch != nil {
		g.watch()
	}
	return nil
}

func (g *game) tellEvent(e *layers.Event) {
	switch e.Type {
	case layers.EventStateChange:
		g.tell("  state: %s", e.Name)
	case layers.EventTakeOff:
		g.tell("  takes off in a %s", e.Name)
	case layers.EventLanded:
		g.tell("  lands at %.1f m/s", e.Args[0])
	case layers.EventWarpEnd:
		g.tell("  warp ends %.2f m from its target", e.Args[0])
	}
}

func (g *game) tell(format string, args ...any) {
	_, _ = fmt.Fprintf(g.out, "%6.2f s  %s\n", g.clock.Now().Seconds(), fmt.Sprintf(format, args...))
}
