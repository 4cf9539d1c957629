package scenario

import "time"

// Elapsed returns the sum of the ticks so far, which is the time of the script.
// The character's clock is another once a snapshot has been restored.
func (r *Run) Elapsed() time.Duration { return r.now }
