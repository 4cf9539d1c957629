// Package lips decides the shape of a character's mouth while it speaks, from timed
// phonemes or from the sound alone, and makes gestures on its words. Package face shows it.
//
// A host keeps a [Speech] beside each character. It adds a [Line] for each sentence, writes
// the sound and any timing to that as they arrive, and calls [Speech.Drive] before each tick.
//
//   - To read a synthesizer's or an aligner's timing, use [ParseTiming].
//   - To keep in step with an audio device, use [Line.SetPlayhead].
//   - To cut the character short, use [Speech.Interrupt].
//   - To read the mouth, use [Layer.Visemes], of the layer that feature.LayerOf finds.
package lips
