package poise

import (
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/builtin"
	"github.com/poise/poise/internal/tool/builtin/lazy"
	"github.com/poise/poise/internal/tool/guide"
	"github.com/poise/poise/internal/tool/mannequin"
	"github.com/poise/poise/layers"
)

// MannequinModel is what a character file gives as its model to use the mannequin's.
const MannequinModel = builtin.Mannequin

// Mannequin returns the built-in character, a 1.75 m humanoid with content for
// every layer. Its actions are listed by [Definition.Features].
func Mannequin() *Definition {
	return mannequinDefinition.Get(func() *Definition { return mustDefine(MannequinSpec()) })
}

var mannequinDefinition, guideDefinition, dogDefinition lazy.Value[*Definition]

// mustDefine defines a built-in character, which only a mistake of ours can make fail.
func mustDefine(spec Spec) *Definition {
	d, err := Define(spec)
	if err != nil {
		panic(err)
	}
	return d
}

// MannequinSpec returns a fresh copy of the mannequin's spec, to change and
// pass to [Define]. Its model is shared and must not be changed.
func MannequinSpec() Spec { return stockSpec(mannequin.Model()) }

// GuideModel is what a character file gives as its model to use the guide's.
const GuideModel = builtin.Guide

// Guide returns the built-in character that has a face. It has the mannequin's
// clips and actions, and all of [Presence]. Its model also has clips for a game's character.
func Guide() *Definition {
	return guideDefinition.Get(func() *Definition { return mustDefine(GuideSpec()) })
}

// GuideSpec returns a fresh copy of the guide's spec, to change and pass to
// [Define]. Its model is shared and must not be changed.
func GuideSpec() Spec {
	spec := stockSpec(guide.Model())
	spec.Features = Presence()
	return spec
}

// DogModel is what a character file gives as its model to use the built-in dog, which has four
// legs and the clips Idle, Walk, Trot, Run and Fall.
const DogModel = builtin.Dog

func defineDog() *Definition {
	gaits := []layers.GaitClips{{Forward: "Walk"}, {Forward: "Trot"}, {Forward: "Run"}}
	set := layers.Set{Idle: []layers.Variant{{Clip: "Idle"}}, Locomotion: layers.Locomotion{Gaits: gaits}}
	return mustDefine(Spec{Model: builtin.Model(DogModel), Set: &set})
}

// Builtin returns the character that [MannequinModel], [GuideModel] or [DogModel] stands for,
// or nil for any other path.
func Builtin(path string) *Definition {
	switch path {
	case MannequinModel:
		return Mannequin()
	case GuideModel:
		return Guide()
	case DogModel:
		return dogDefinition.Get(defineDog)
	}
	return nil
}

// stockSpec returns the set and the config of a model that has the mannequin's clips.
func stockSpec(model *clips.Model) Spec {
	gestures := func(names ...string) (all []layers.Gesture) {
		for _, clip := range names {
			all = append(all, layers.Gesture{Variant: layers.Variant{Clip: clip}})
		}
		return all
	}
	meaning := func(clip, mask, tag string) layers.Action {
		return layers.Action{Clip: clip, Mask: mask, Tags: []string{tag}}
	}
	talk := gestures("Talk", "TalkOpen")
	talk[0].Intro = "TalkIntro"
	talk[0].Outro = "TalkOutro"
	turns := func(prefix string) layers.Turns {
		return layers.Turns{
			Left90:   prefix + "Left90",
			Right90:  prefix + "Right90",
			Left180:  prefix + "Left180",
			Right180: prefix + "Right180",
		}
	}
	config := layers.DefaultConfig()
	config.Talk.Weight = 1 // Its gestures were made for it, and need no toning down.
	config.Locomotion.PlantedWalkStops = true
	return Spec{
		Model:  model,
		Config: &config,
		Set: &layers.Set{
			Idle: []layers.Variant{{Clip: "Idle"}, {Clip: "IdleShift"}},
			Locomotion: layers.Locomotion{
				Walk:        "Walk",
				Jog:         "Jog",
				Backward:    "WalkBack",
				StrafeLeft:  "StrafeLeft",
				StrafeRight: "StrafeRight",
				WalkStarts:  layers.Starts{Forward: "WalkStart", Turns: turns("WalkStart")},
				JogStarts:   layers.Starts{Forward: "JogStart", Turns: turns("JogStart")},
				WalkStops:   layers.WalkStops{Left: "WalkStopLeft", Right: "WalkStopRight", Slow: "WalkStopSlow", Abrupt: "WalkStopAbrupt"},
				JogStops:    layers.JogStops{Plant: "JogStop", Abrupt: "JogStopAbrupt"},
				WalkToJog:   layers.GaitChanges{Left: "WalkToJogLeft", Right: "WalkToJogRight"},
				JogToWalk:   layers.GaitChanges{Left: "JogToWalkLeft", Right: "JogToWalkRight"},
				Turns:       turns("Turn"),
			},
			Talk:     talk,
			Listen:   gestures("Listen"),
			Think:    gestures("Think"),
			Pointing: []layers.Pointing{{Clip: "PointLeft"}, {Clip: "PointRight"}},
			Actions: map[string]layers.Action{
				"beat": {Clip: "Beat", Mask: "arms", Tags: []string{"beat"}},
				"wave": {Clip: "Wave", Mask: "upper", Aliases: []string{"hello"}, Tags: []string{"greeting"}},
				"sit":  {Intro: "SitDown", Clip: "Sit", Outro: "StandUp", Loop: layers.LoopHold, AllowOverlays: true},
				"step": {Clip: "Step"},

				"you":       meaning("GestureYou", "arms", "you"),
				"me":        meaning("GestureMe", "arms", "me"),
				"count":     meaning("GestureCount", "arms", "count"),
				"nod":       meaning("Nod", "upper", "yes"),
				"shakeHead": meaning("HeadShake", "upper", "no"),
				"shrug":     meaning("Shrug", "upper", "unsure"),

				"stretch":    {Clip: "Stretch", Tags: []string{"ambient"}},
				"lookAround": {Clip: "LookAround", Tags: []string{"ambient"}},
			},
		},
	}
}
