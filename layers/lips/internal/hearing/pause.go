package hearing

import "github.com/poise/poise/internal/exact"

// pause tells when there is only background noise. The features follow the recent peak,
// so after some seconds with no voice the network would find speech in that.
type pause struct {
	power   float64 // Smoothed over a few frames.
	loudest float64 // The most that it has been.
	frames  int     // How many in a row have been background.
}

// add takes a frame's power and that of the noise. It returns 0 for a voice, which
// rises to 1 once the background has lasted longer than any weak consonant.
func (p *pause) add(power, noise float64) float32 {
	const (
		aboveNoise   = 6  // A background is within 8 dB of the noise's least,
		belowLoudest = 30 // and 15 dB under the voice.
		from, to     = 20, 35
	)
	p.power = exact.Lerp(p.power, power, 0.3)
	p.loudest = max(p.loudest, p.power)

	p.frames = min(p.frames+1, to)
	if p.power > aboveNoise*noise || p.power > p.loudest/belowLoudest {
		p.frames = 0
	}
	return float32(max(p.frames-from, 0)) / (to - from)
}
