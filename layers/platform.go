package layers

import "time"

// ride is called as each tick of a length begins.
func (s *Stack) ride(dt time.Duration) {}

// noteReport is called when the intent has taken a host's report.
func (f *footing) noteReport(h *host) {}
