package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/tool/render"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/internal/tool/wav"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/lips"
)

// afterLine is how long a run goes on once its sound is over, for the mouth to shut.
const afterLine = 600 * time.Millisecond

// defaultSeed blinks within half a second, so that the shortest line has a blink. It also
// chooses the built-in idle that keeps its head to the front.
const defaultSeed = 7

// sayCommand is poise say, with its flags.
type sayCommand struct {
	*app
	picture picture
	timing  string
	seed    uint64

	choseCamera bool
}

func (a *app) say() *cobra.Command {
	s := &sayCommand{app: a}
	var c *cobra.Command
	const short = "Show a character speaking a line to the camera, or bake that"
	c = command("say CHARACTER LINE.wav -o OUT.gif|OUT.png|OUT.glb", short, 2, func(args []string) error {
		if err := s.checkFlags(c); err != nil {
			return err
		}
		return s.execute(args[0], args[1])
	})

	f := c.Flags()
	f.StringVarP(&s.picture.output, "output", "o", "", "the `file` to write, or - for standard output")
	f.StringVar(&s.timing, "timing", "", "a JSON `file` of timed phonemes, visemes or words (default: go by the sound)")
	f.Uint64Var(&s.seed, "seed", defaultSeed, "the `number` that chooses blinks and gestures")
	viewFlags(c, &s.picture, render.Face)
	formatFlag(c, &s.picture)
	return withRequired(c, "output")
}

// bakes reports whether the output is a model rather than a picture.
func (s *sayCommand) bakes() bool {
	extension := strings.ToLower(filepath.Ext(s.picture.output))
	return s.picture.format == "" && (extension == ".glb" || extension == ".vrm")
}

func (s *sayCommand) checkFlags(c *cobra.Command) error {
	if err := refuseZero(c, "frames", "width", "height", "columns"); err != nil {
		return err
	}
	if err := s.picture.aim(c); err != nil {
		return err
	}
	s.choseCamera = c.Flags().Changed("camera")

	switch {
	case s.bakes():
		if err := s.picture.view.Check(); err != nil {
			return misuse{err}
		}
		return nil
	case s.picture.format == "" && s.picture.chooseFormat() != nil:
		return misusef("the output must be a .gif, a .png or a .glb, not %q", s.picture.output)
	}
	return s.checkPicture(&s.picture)
}

func (s *sayCommand) execute(character, audio string) error {
	length, err := s.checkLine(audio)
	if err != nil {
		return err
	}
	d, err := s.loadSpeaker(character)
	if err != nil {
		return err
	}
	s.warn(d.Model())
	s.warnOfStillFace(d)
	if !s.choseCamera && d.Model().Humanoid.Joint(anim.Head) == anim.NoJoint {
		s.picture.view.Camera = render.Body
	}

	text, err := s.scenarioFor(d, audio, length)
	if err != nil {
		return err
	}
	scene, err := scenario.Parse("the line", text, scenario.Options{Model: s.model, Definition: d})
	if err != nil {
		return err
	}

	if s.bakes() {
		b := bakeCommand{app: s.app, output: s.picture.output}
		return b.write(scene, files.Stem(audio))
	}
	return s.draw(scene.Start(), &s.picture, func() {})
}

// warnOfStillFace says why a character will not be seen to speak or to blink.
func (s *sayCommand) warnOfStillFace(d *poise.Definition) {
	outcomes := map[string]string{"mouth": "the mouth will not move", "lids": "the eyes will not blink"}
	for _, f := range d.Features() {
		if outcome := outcomes[f.Name]; outcome != "" && f.Status == layers.StatusLacking {
			s.warning(outcome + ": the rig " + f.Detail)
		}
	}
}

// checkLine returns how long a sound is, if it and any timing can be spoken.
func (s *sayCommand) checkLine(audio string) (time.Duration, error) {
	limits := files.LimitsOf(s.model.Limits)
	data, err := files.Read(nil, audio, files.Bytes, limits)
	if err != nil {
		return 0, err
	}
	sound, err := wav.Decode(data)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", audio, err)
	}
	length := sound.Length()
	if s.timing == "" {
		return length, nil
	}

	data, err = files.Read(nil, s.timing, files.Bytes, limits)
	if err != nil {
		return 0, err
	}
	timing, err := lips.ParseTiming(data)
	if err == nil {
		err = timing.Fits(length)
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", s.timing, err)
	}
	return length, nil
}

// loadSpeaker loads a character with all of presence, but for any part that its file turns off.
func (s *sayCommand) loadSpeaker(path string) (*poise.Definition, error) {
	switch path {
	case poise.GuideModel:
		return poise.Guide(), nil
	case poise.MannequinModel:
		spec := poise.MannequinSpec()
		spec.Features = poise.Presence()
		return poise.Define(spec)
	}

	options := s.model
	options.Meshes = true
	options.Appearance = !s.bakes()
	return poise.LoadWith(path, poise.LoadOptions{Model: options, Features: poise.Presence()})
}

// scenarioFor returns a scenario in which the line starts at once, so that its sound can be laid over the output.
func (s *sayCommand) scenarioFor(d *poise.Definition, audio string, length time.Duration) ([]byte, error) {
	type keys = map[string]any
	script := []keys{{"say": keys{"audio": audio, "timing": s.timing}}}

	if slices.ContainsFunc(d.Features(), gazes) {
		first := render.Frame{Joints: poise.NewPresenter(ticked(d, s.seed)).Pose().Matrices(nil)}
		camera, err := render.Viewpoint(&render.Scene{Model: d.Model(), Frames: []render.Frame{first}, View: s.picture.view})
		if err != nil {
			return nil, err
		}
		// A speaker keeps its face to a partner, but looks about once it is idle.
		script = append(script, keys{"partner": camera}, keys{"at": length.Seconds(), "lookAt": camera})
	}
	return json.Marshal(keys{"duration": (length + afterLine).Seconds(), "seed": s.seed, "script": script})
}

func gazes(f layers.Feature) bool { return f.Name == "gaze" && f.Status == layers.StatusWorking }

// ticked returns a character that has taken up its idle.
func ticked(d *poise.Definition, seed uint64) *poise.Character {
	c := d.New(seed)
	_ = c.Tick(time.Millisecond) // Only a tick of a bad length fails.
	return c
}
