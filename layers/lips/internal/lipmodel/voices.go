package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/wav"
	"github.com/poise/poise/layers/lips"
)

// line is a sentence as a synthetic voice says it.
type line struct {
	Rate     int
	Samples  []float32
	Phonemes []lips.Phoneme
}

// voice is a source of lines.
type voice struct {
	name  string
	lines int
	say   func(text string, r *random) (line, error)
}

var voices = []voice{
	{name: "kal16", lines: 320, say: flite("kal16", 80, 170)},
	{name: "awb", lines: 240, say: flite("awb", 85, 190)},
	{name: "rms", lines: 240, say: flite("rms", 80, 170)},
	{name: "slt", lines: 240, say: flite("slt", 130, 260)},
	{name: "espeak", lines: 200, say: espeak},
}

func (v *voice) speak() (lines []line, err error) {
	for i := range v.lines {
		r := newRandom(i, v.name)
		text := sentence(r)
		said, err := v.say(text, r)
		if err != nil {
			return nil, fmt.Errorf("%s saying %q: %w", v.name, text, err)
		}
		lines = append(lines, said)
	}
	return lines, nil
}

// cached returns a voice's lines, which it keeps for the next run if it is given a folder.
func (v *voice) cached(folder string) (lines []line, err error) {
	if folder == "" {
		return v.speak()
	}
	path := filepath.Join(folder, v.name+".gob")
	kept, err := os.ReadFile(path)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(kept)).Decode(&lines)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return lines, err
	}

	if lines, err = v.speak(); err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(lines); err != nil {
		return nil, err
	}
	return lines, os.WriteFile(path, encoded.Bytes(), 0o644)
}

// flite returns one of flite's voices, at pitches between two frequencies.
func flite(name string, low, high float64) func(string, *random) (line, error) {
	return func(text string, r *random) (line, error) {
		file, err := os.CreateTemp("", "lipmodel*.wav")
		if err != nil {
			return line{}, err
		}
		defer func() { _ = errors.Join(file.Close(), os.Remove(file.Name())) }()

		printed, err := exec.Command("flite", "-voice", name, "-psdur",
			"--setf", fmt.Sprintf("duration_stretch=%.2f", r.between(0.75, 1.3)),
			"--setf", fmt.Sprintf("int_f0_target_mean=%.0f", r.between(low, high)),
			"--setf", fmt.Sprintf("int_f0_target_stddev=%.0f", r.between(10, 35)),
			"-t", text, "-o", file.Name()).Output()
		if err != nil {
			return line{}, err
		}
		data, err := os.ReadFile(file.Name())
		if err != nil {
			return line{}, err
		}
		sound, err := wav.Decode(data)
		if err != nil {
			return line{}, err
		}

		phonemes, err := flitePhonemes(string(printed))
		return line{Rate: sound.Rate, Samples: sound.Samples, Phonemes: phonemes}, err
	}
}

// flitePhonemes reads phonemes with their end times, as in "pau:0.22 hh:0.31".
func flitePhonemes(printed string) (phonemes []lips.Phoneme, err error) {
	var start time.Duration
	for field := range strings.FieldsSeq(printed) {
		name, end, _ := strings.Cut(field, ":")
		seconds, err := strconv.ParseFloat(end, 64)
		if err != nil {
			return nil, err
		}
		phonemes = append(phonemes, lips.Phoneme{Name: name, Start: start, End: exact.Duration(seconds)})
		start = exact.Duration(seconds)
	}
	return phonemes, nil
}
