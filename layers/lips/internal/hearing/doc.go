// Package hearing tells the shapes of a mouth from the sound that it makes.
//
// An [Analyser] turns sound into a frame of [Features] every 10 ms, and a [Network]
// turns those into the chance of each viseme. The network's weights are in model.bin,
// which layers/lips/internal/lipmodel trains. Any change to the features needs a new model.
//
// Neither allocates once it is made, and both give the same bits everywhere.
package hearing
