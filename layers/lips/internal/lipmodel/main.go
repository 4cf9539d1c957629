// Command lipmodel trains the model that tells visemes from sound. It makes its own
// speech with flite and eSpeak NG. This rebuilds the shipped model, bit for bit:
//
//	GOEXPERIMENT=simd go run -tags espeak ./layers/lips/internal/lipmodel
//
// docs/lips.md says what that needs.
package main

import (
	"flag"
	"log"
	"os"
	"time"

	"github.com/poise/poise/internal/testkit/lipscore"
	"github.com/poise/poise/layers/lips/internal/hearing"
)

func main() {
	out := flag.String("o", "layers/lips/internal/hearing/model.bin", "the file to write")
	folder := flag.String("voices", "", "a folder in which to keep the speech between runs")
	heldOut := flag.String("hold", "", "a voice to score on, and not to train on")
	epochs := flag.Int("epochs", 24, "how often to go through the speech")
	flag.Parse()

	if err := run(*out, *folder, *heldOut, *epochs); err != nil {
		log.Fatal(err)
	}
}

func run(out, folder, heldOut string, epochs int) error {
	var training, testing []line
	for _, v := range voices {
		lines, err := v.cached(folder)
		if err != nil {
			return err
		}
		if v.name == heldOut {
			testing = lines
		} else {
			training = append(training, lines...)
		}
	}

	model, err := train(training, epochs)
	if err != nil {
		return err
	}
	file := model.Encode()
	if len(testing) > 0 {
		score, err := evaluate(hearing.Decode(file), testing)
		if err != nil {
			return err
		}
		log.Printf("%s: %v", heldOut, score)
	}
	return os.WriteFile(out, file, 0o644)
}

// evaluate scores a model on lines that are varied as those for training are.
func evaluate(model *hearing.Model, lines []line) (*lipscore.Score, error) {
	var score lipscore.Score
	r := newRandom(0, "testing")
	for i := range lines {
		e, err := vary(&lines[i], r)
		if err != nil {
			return nil, err
		}

		judge := hearing.NewJudge(model)
		moments := make([]lipscore.Moment, len(e.frames))
		for t := range moments {
			moments[t].Time = time.Duration(t-hearing.Delay) * hearing.FrameTime
			moments[t].Visemes = judge.Step(&e.frames[t])
		}
		score.Add(e.shapes, moments)
	}
	return &score, nil
}
