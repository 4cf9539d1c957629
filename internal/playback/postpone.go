package playback

import "time"

// Postpone moves a fade later, which holds it still while that much time passes.
func (f *Fade) Postpone(by time.Duration) {
	f.start = f.start + by
	f.end = f.end + by
}
