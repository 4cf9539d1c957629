package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/poise/poise"
)

const (
	logLines   = 7
	lineHeight = 16 // In pixels.
)

// hud shows the keys, the ports' weights and a log, which also goes to standard output.
type hud struct {
	log      []string
	playing  map[string]bool // By port.
	shots    string          // The folder.
	wantShot bool
}

func (h *hud) logf(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	fmt.Println(line)
	h.log = append(h.log[max(len(h.log)-logLines+1, 0):], line)
}

func (h *hud) report(err error) {
	if err != nil {
		h.logf("error: %v", err)
	}
}

// observe logs a tick's events, and each port that has come into the pose.
func (h *hud) observe(c *poise.Character) {
	for _, e := range c.Events() {
		h.logf("%6.2f %s: %s %s", e.Time.Seconds(), e.Port, e.Type, e.Name)
	}

	if h.playing == nil {
		h.playing = map[string]bool{}
	}
	for _, port := range c.Ports() {
		_, weight := c.Weight(port)
		shows := weight > 0.1
		if shows && !h.playing[port] {
			h.logf("%6.2f %s: showing", c.Now().Seconds(), port)
		}
		h.playing[port] = shows
	}
}

func (h *hud) draw(screen *ebiten.Image, c *poise.Character, help string) {
	ebitenutil.DebugPrintAt(screen, help, 12, 10)
	ebitenutil.DebugPrintAt(screen, strings.Join(h.log, "\n"), 12, height-10-len(h.log)*lineHeight)

	// Each port has a bar: what it asked for, under what it got.
	const left = width - 132
	const length = 120
	for i, port := range c.Ports() {
		desired, weight := c.Weight(port)
		top := 10 + i*lineHeight
		ebitenutil.DebugPrintAt(screen, port, left-8-6*len(port), top)
		bar := func(fraction float32, shade color.Color) {
			vector.DrawFilledRect(screen, left, float32(top+4), length*min(fraction, 1), 9, shade, false)
		}
		bar(1, color.RGBA{A: 80})
		bar(desired, color.RGBA{R: 120, G: 130, B: 145, A: 255})
		bar(weight, color.RGBA{R: 255, G: 190, B: 70, A: 255})
	}

	if h.wantShot {
		h.wantShot = false
		h.report(h.saveShot(screen))
	}
}

func (h *hud) saveShot(screen *ebiten.Image) error {
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}

	name := filepath.Join(h.shots, time.Now().Format("poise-20060102-150405.000.png"))
	if err := os.WriteFile(name, file.Bytes(), 0o666); err != nil {
		return err
	}
	h.logf("saved %s", name)
	return nil
}
