package scenario

import (
	"fmt"

	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/tool/wav"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/lips"
)

type audioCommand struct {
	Audio string // A WAV file to speak.
}

func (c *audioCommand) give(r *Run) (err error) {
	if _, hasLips := feature.LayerOf[*lips.Layer](r.Character); hasLips {
		return r.say(&line{Audio: c.Audio})
	}
	r.speech = nil
	if sound := r.sounds[yamlfile.Beside(r.path, c.Audio)]; sound != nil { // Otherwise loading has failed.
		r.meter, err = meterFor(sound)
	}
	return err
}

type stopAudioCommand struct {
	StopAudio bool // Cancels the speech and any that is queued, which interrupts the character.
}

func (*stopAudioCommand) give(r *Run) error {
	if r.meter != nil {
		r.meter.Cancel()
	}
	if r.speech != nil {
		r.speech.Interrupt()
	}
	return nil
}

// sounds are a scenario's WAV files by path, so that each is read once.
type sounds map[string]*wav.Sound

func (s sounds) load(path string, read reader) error {
	if s[path] != nil {
		return nil
	}
	data, err := read(path)
	if err != nil {
		return err
	}
	sound, err := wav.Decode(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(sound.Samples) == 0 {
		return fmt.Errorf("%s: the file holds no sound", path)
	}
	s[path] = sound
	return nil
}

// meterFor returns a meter that holds all of a sound.
func meterFor(sound *wav.Sound) (*layers.Meter, error) {
	m, err := layers.NewMeter(sound.Rate, sound.Channels)
	if err != nil {
		return nil, err
	}
	defer m.End()
	return m, m.Write(sound.Samples)
}
