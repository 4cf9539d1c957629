package scenario

import (
	"fmt"

	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/tool/wav"
	"github.com/poise/poise/layers"
)

// sounds are a scenario's WAV files by path, so that each is read once.
type sounds map[string]*wav.Sound

func (s sounds) load(path string, limits files.Limits) (*wav.Sound, error) {
	if sound := s[path]; sound != nil {
		return sound, nil
	}
	data, err := files.Read(nil, path, files.Bytes, limits)
	if err != nil {
		return nil, err
	}
	sound, err := wav.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(sound.Samples) == 0 {
		return nil, fmt.Errorf("%s: the file holds no sound", path)
	}
	s[path] = sound
	return sound, nil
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
