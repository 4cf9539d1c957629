package hearing

import (
	"slices"

	"github.com/poise/poise/internal/exact"
)

// Visemes is how many shapes the network tells apart. They are in package lips' order.
const Visemes = 15

// Lookahead is how many frames the network hears past the one that it judges.
const Lookahead = 5

// Layout is the form of one layer of the network, which is a convolution in time.
type Layout struct {
	Inputs, Outputs int
	Delays          []int // How many frames back each of its taps reads, in falling order.
}

// Layouts are the network's layers. All but the last are rectified. Together they
// hear 21 frames. The last has one spare output, so that all are multiples of 16.
var Layouts = [...]Layout{
	{Inputs: Inputs, Outputs: 64, Delays: []int{4, 3, 2, 1, 0}},
	{Inputs: 64, Outputs: 64, Delays: []int{4, 2, 0}},
	{Inputs: 64, Outputs: 96, Delays: []int{12, 7, 3, 0}},
	{Inputs: 96, Outputs: 64, Delays: []int{0}},
	{Inputs: 64, Outputs: Visemes + 1, Delays: []int{0}},
}

// Rows returns how many rows of weights the layer has: one for each input of each
// tap, and last the biases. A row has a weight for each output.
func (l *Layout) Rows() int { return len(l.Delays)*l.Inputs + 1 }

// Model is the weights of each layer, row after row.
type Model [len(Layouts)][]float32

// Network runs a model over a stream of frames.
type Network struct {
	model  *Model
	frames int
	// rings holds the recent inputs of each layer, which start as zeros.
	rings  [len(Layouts)][]float32
	scores [Visemes + 1]float32
}

// NewNetwork returns a network that has heard nothing.
func NewNetwork(model *Model) *Network {
	n := &Network{model: model}
	for i, layout := range Layouts {
		n.rings[i] = make([]float32, (layout.Delays[0]+1)*layout.Inputs)
	}
	return n
}

// input returns what a layer was given some frames ago.
func (n *Network) input(layer, delay int) []float32 {
	layout := &Layouts[layer]
	kept := layout.Delays[0] + 1
	at := (n.frames + kept - delay) % kept
	return n.rings[layer][at*layout.Inputs:][:layout.Inputs]
}

// Step takes a frame, and returns the chance of each viseme in the frame [Lookahead] before it.
func (n *Network) Step(features *Features) [Visemes]float32 {
	copy(n.input(0, 0), features[:])
	last := len(Layouts) - 1
	for layer := range last {
		outputs := n.input(layer+1, 0)
		n.convolve(outputs, layer)
		for i, x := range outputs {
			outputs[i] = max(x, 0)
		}
	}
	n.convolve(n.scores[:], last)
	n.frames++
	return Chances(n.scores[:])
}

func (n *Network) convolve(outputs []float32, layer int) {
	weights := n.model[layer]
	copy(outputs, weights[len(weights)-len(outputs):])
	for _, delay := range Layouts[layer].Delays {
		for _, x := range n.input(layer, delay) {
			if x != 0 { // Most rectified inputs are zero.
				for i, weight := range weights[:len(outputs)] {
					outputs[i] += float32(x * weight)
				}
			}
			weights = weights[len(outputs):]
		}
	}
}

// Chances returns the softmax of the last layer's outputs.
func Chances(scores []float32) (chances [Visemes]float32) {
	top := slices.Max(scores[:Visemes])
	sum := float32(0)
	for i := range chances {
		chances[i] = float32(exact.Exp(float64(max(scores[i]-top, -20))))
		sum += chances[i]
	}
	for i := range chances {
		chances[i] /= sum
	}
	return chances
}
