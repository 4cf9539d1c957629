package main

import (
	"math"
	"slices"

	"github.com/poise/poise/layers/lips/internal/hearing"
)

// layer is one layer of the network while it learns. It works on a whole line at
// once, whose frames lie one after another in each slice.
type layer struct {
	hearing.Layout
	weights    []float32
	transposed []float32 // By tap, output and input.
	gradient   []float32
	mean       []float32 // Adam's running means of the gradient,
	square     []float32 // and of its square.

	inputs, outputs []float32
	inputErrors     []float32
	terms           []term
	sparse          sparseRows
}

func newLayer(layout hearing.Layout, r *random) *layer {
	size := layout.Rows() * layout.Outputs
	l := &layer{
		Layout:     layout,
		weights:    make([]float32, size),
		transposed: make([]float32, size),
		gradient:   make([]float32, size),
		mean:       make([]float32, size),
		square:     make([]float32, size),
	}
	bound := math.Sqrt(4 / float64(layout.Rows()))
	for i := range size - layout.Outputs {
		l.weights[i] = float32(r.between(-bound, bound))
	}
	l.transpose()
	return l
}

func (l *layer) transpose() {
	for tap := range l.Delays {
		first := tap * l.Inputs * l.Outputs
		for in := range l.Inputs {
			for out := range l.Outputs {
				l.transposed[first+out*l.Inputs+in] = l.weights[first+in*l.Outputs+out]
			}
		}
	}
}

// sparseRows holds what is not zero in each row of a matrix.
type sparseRows struct {
	terms []term
	ends  []int
}

// gather takes rows of a width. Each term starts at its column times a stride.
func (s *sparseRows) gather(values []float32, width, stride int) {
	s.terms = slices.Grow(s.terms[:0], len(values))[:len(values)]
	s.ends = append(s.ends[:0], 0)
	n := 0
	for row := range slices.Chunk(values, width) {
		for column, x := range row {
			s.terms[n] = term{factor: x, start: int32(column * stride)}
			n += nonzero(x)
		}
		s.ends = append(s.ends, n)
	}
}

func (s *sparseRows) row(i int) []term { return s.terms[s.ends[i]:s.ends[i+1]] }

// nonzero returns 1 or 0 with no branch, which the processor could not predict.
func nonzero(x float32) int { return int((uint64(math.Float32bits(x)<<1) + math.MaxUint32) >> 32) }

// forward returns the outputs, before they are rectified.
func (l *layer) forward(inputs []float32) []float32 {
	l.inputs = inputs
	l.outputs = l.outputs[:0]
	l.sparse.gather(inputs, l.Inputs, l.Outputs)
	for t := range len(inputs) / l.Inputs {
		l.outputs = append(l.outputs, l.weights[len(l.weights)-l.Outputs:]...)
		for tap, delay := range l.Delays {
			if t >= delay {
				addRows(l.outputs[t*l.Outputs:], l.weights[tap*l.Inputs*l.Outputs:], l.sparse.row(t-delay))
			}
		}
	}
	return l.outputs
}

// addGradient takes the loss's derivative by each output of the last forward pass.
func (l *layer) addGradient(errors []float32) {
	frames := len(errors) / l.Outputs
	l.terms = slices.Grow(l.terms[:0], frames)[:frames]
	for in := range l.Inputs {
		n := 0
		for t := range frames {
			x := l.inputs[t*l.Inputs+in]
			l.terms[n] = term{factor: x, start: int32(t * l.Outputs)}
			n += nonzero(x)
		}
		for tap, delay := range slices.Backward(l.Delays) {
			for n > 0 && int(l.terms[n-1].start) >= (frames-delay)*l.Outputs {
				n--
			}
			row := l.gradient[(tap*l.Inputs+in)*l.Outputs:][:l.Outputs]
			addRows(row, errors[delay*l.Outputs:], l.terms[:n])
		}
	}

	for t := range l.terms {
		l.terms[t] = term{factor: 1, start: int32(t * l.Outputs)}
	}
	addRows(l.gradient[len(l.gradient)-l.Outputs:], errors, l.terms)
}

// backward returns the loss's derivative by each input, given that by each output.
func (l *layer) backward(errors []float32) []float32 {
	l.inputErrors = append(l.inputErrors[:0], make([]float32, len(l.inputs))...)
	l.sparse.gather(errors, l.Outputs, l.Inputs)
	for t := range len(errors) / l.Outputs {
		for tap, delay := range l.Delays {
			if t >= delay {
				frame := l.inputErrors[(t-delay)*l.Inputs:][:l.Inputs]
				addRows(frame, l.transposed[tap*l.Inputs*l.Outputs:], l.sparse.row(t))
			}
		}
	}
	return l.inputErrors
}

// update takes a step of AdamW, and clears the gradient.
func (l *layer) update(rate float32) {
	const meanRate, squareRate, decay = 0.1, 0.01, 0.05
	for i, g := range l.gradient {
		g += 1e-12 // So that the means of an unused weight do not become subnormal.
		l.mean[i] += float32(meanRate * (g - l.mean[i]))
		l.square[i] += float32(squareRate * (float32(g*g) - l.square[i]))
		step := l.mean[i] / (float32(math.Sqrt(float64(l.square[i]))) + 1e-6)
		l.weights[i] -= float32(rate * (step + float32(decay*l.weights[i])))
	}
	clear(l.gradient)
	l.transpose()
}
