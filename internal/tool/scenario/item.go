package scenario

import (
	"errors"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/tool/wav"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

// item is one entry of a script: the vocabulary of commands. Its keys apply in
// the order of its fields.
type item struct {
	At time.Duration
	timingKeys
	callKeys

	Profile *string
	Config  yamlfile.Value
	Emotion *string

	StopAudio    bool
	Audio        string
	Dialogue     *layers.Dialogue
	Energy       *float32
	SpeechLeft   yamlfile.Value // Seconds, or "never".
	Partner      *mgl32.Vec3
	ClearPartner bool
	Beat         *float32
	Cue          string

	Host       *hostOrders
	TakeRoot   bool
	Warp       *placement
	StopMoving stop
	MoveTo     []mgl32.Vec3
	Gait       *layers.Gait
	Face       *float64

	StopPointing stop
	PointAt      *mgl32.Vec3
	Track        *mgl32.Vec3

	StopAction      stop
	Action          string
	Anchor          *placement
	Weight          *float64
	FadeIn, FadeOut *time.Duration

	controllerKeys
	graphKeys

	conversationKeys

	Speed *float64      // Of moveTo, or else of action.
	Hold  time.Duration // Of pointAt and action.

	path       string         // Of the item in its file.
	sound      *wav.Sound     // What Audio names.
	speechLeft *time.Duration // What SpeechLeft says.
}

// placement is a position with a yaw in degrees.
type placement struct {
	Position mgl32.Vec3 `yaml:",short"`
	Yaw      float64
}

func radians(degrees float64) float32 { return float32(exact.Radians(degrees)) }

// stop is how to stop something: not at all, gracefully, or at once.
type stop uint8

func (s *stop) UnmarshalText(text []byte) error {
	return names.Parse(s, "value", text, []string{"false", "true", "now"})
}

func (s stop) apply(c *poise.Character, h layers.Handle) {
	switch s {
	case 1:
		c.Stop(h)
	case 2:
		c.StopNow(h)
	}
}

// stray reports a key if it lacks the one that it needs.
func stray(problems *problem.List, key, needs string, lacking bool) {
	if lacking {
		problems.Addf(key, "this goes with %s, which the item lacks", needs)
	}
}

// timeOrNever reads a time that may be unknown. It is nil if the key is absent.
func timeOrNever(v yamlfile.Value) *time.Duration {
	if !v.Present() {
		return nil
	}
	var word string
	if !v.IsList() && !v.IsMap() {
		v.Decode(&word)
	}
	t := layers.Never
	if !strings.EqualFold(word, "never") {
		v.Decode(&t)
	}
	return &t
}

// check finishes reading the keys, and finds those that have nothing to apply to.
func (it *item) check() error {
	var problems problem.List
	moves := it.MoveTo != nil
	acts := it.Action != ""
	stray(&problems, "gait", "moveTo", it.Gait != nil && !moves)
	stray(&problems, "speed", "moveTo or action", it.Speed != nil && !moves && !acts)
	stray(&problems, "hold", "pointAt or action", it.Hold != 0 && it.PointAt == nil && !acts)
	stray(&problems, "anchor", "action", it.Anchor != nil && !acts)
	stray(&problems, "weight", "action", it.Weight != nil && !acts)
	stray(&problems, "fadeIn", "action", it.FadeIn != nil && !acts)
	stray(&problems, "fadeOut", "action", it.FadeOut != nil && !acts)
	it.speechLeft = timeOrNever(it.SpeechLeft)
	it.readController(&problems)
	it.checkCalls(&problems)
	if it.At < 0 {
		problems.Add("at", errors.New("the time must not be negative"))
	}
	if it.Energy != nil && (*it.Energy < 0 || *it.Energy > 1) {
		problems.Addf("energy", "%g is out of range: it must be from 0 to 1", *it.Energy)
	}
	if moves && it.Speed != nil && *it.Speed == 0 {
		problems.Add("speed", errors.New("the cruising speed must be above 0"))
	}
	if it.Audio != "" && (it.Energy != nil || it.speechLeft != nil) {
		problems.Add("audio", errors.New("the sound gives the energy and the speech left, so the item cannot"))
	}
	return problems.Err()
}

// apply gives an item's commands, and returns their errors by key.
func (r *Run) apply(it *item) error {
	var problems problem.List
	r.applyCalls(it, &problems)
	r.applyTuning(it, &problems)
	r.applySpeech(it, &problems)
	r.applyMovement(it, &problems)
	r.applyGestures(it, &problems)
	r.applyController(it, &problems)
	r.applyConversation(it, &problems)
	r.applyGraph(it, &problems)
	return problems.Err()
}

func (r *Run) applyTuning(it *item, problems *problem.List) {
	c := r.Character
	if it.Profile != nil {
		problems.Add("profile", c.SetProfile(*it.Profile))
	}
	if it.Config.Present() {
		config := c.Config()
		it.Config.Decode(&config)
		problems.Add("config", c.SetConfig(config))
	}
	if it.Emotion != nil {
		c.SetEmotion(*it.Emotion)
	}
}

func (r *Run) applySpeech(it *item, problems *problem.List) {
	c := r.Character
	if it.StopAudio && r.meter != nil {
		r.meter.Cancel()
	}
	if it.sound != nil {
		var err error
		r.meter, err = meterFor(it.sound)
		problems.Add("audio", err)
	}
	if it.Dialogue != nil {
		problems.Add("dialogue", c.SetDialogue(*it.Dialogue))
	}
	if it.Energy != nil {
		problems.Add("energy", c.SetEnergy(*it.Energy))
	}
	if it.speechLeft != nil {
		problems.Add("speechLeft", c.SetSpeechLeft(*it.speechLeft))
	}
	if it.Partner != nil {
		problems.Add("partner", c.SetPartner(*it.Partner))
	}
	if it.ClearPartner {
		c.ClearPartner()
	}
	if it.Beat != nil {
		problems.Add("beat", c.Beat(*it.Beat))
	}
	if it.Cue != "" {
		c.Cue(it.Cue)
	}
}

func (r *Run) applyMovement(it *item, problems *problem.List) {
	c := r.Character
	if r.observer != nil && (it.Warp != nil || it.Host != nil && (it.Host.Position != nil || it.Host.Yaw != nil)) {
		r.observer.Cut()
	}
	if it.Host != nil {
		problems.Add("host", r.host.order(c, it.Host))
	}
	if it.TakeRoot {
		r.host = host{}
		r.reported = false
		c.TakeRoot()
	}
	if to := it.Warp; to != nil && r.host.owns {
		problems.Add("warp", r.host.order(c, &hostOrders{Position: &to.Position, Yaw: &to.Yaw}))
	} else if to != nil {
		problems.Add("warp", c.Warp(to.Position, radians(to.Yaw)))
	}
	it.StopMoving.apply(c, c.Moving())
	if it.MoveTo != nil {
		var o layers.MoveOptions
		if it.Gait != nil {
			o.Gait = *it.Gait
		}
		if it.Speed != nil {
			o.Speed = float32(*it.Speed)
		}
		_, err := c.MoveTo(it.MoveTo, o)
		problems.Add("moveTo", err)
		r.Route = it.MoveTo
	}
	if it.Face != nil {
		_, err := c.Face(radians(*it.Face))
		problems.Add("face", err)
	}
}

func (r *Run) applyGestures(it *item, problems *problem.List) {
	c := r.Character
	pointing := c.Pointing()
	it.StopPointing.apply(c, pointing)
	if it.PointAt != nil {
		var err error
		pointing, err = c.PointAt(*it.PointAt, layers.PointOptions{Hold: it.Hold})
		problems.Add("pointAt", err)
	}
	if it.Track != nil {
		problems.Add("track", c.Track(pointing, *it.Track))
	}
	it.StopAction.apply(c, c.Action())
	if it.Action == "" {
		return
	}
	o := layers.PlayOptions{Hold: it.Hold, Weight: it.Weight, FadeIn: it.FadeIn, FadeOut: it.FadeOut}
	if it.MoveTo == nil {
		o.Speed = it.Speed
	}
	if it.Anchor != nil {
		o.Anchor = &layers.Anchor{Position: it.Anchor.Position, Yaw: radians(it.Anchor.Yaw)}
		r.Route = []mgl32.Vec3{it.Anchor.Position}
	}
	// A refusal is part of the story, and shows as an event.
	if _, err := c.Play(it.Action, o); !r.excuses(err) {
		problems.Add("action", err)
	}
}
