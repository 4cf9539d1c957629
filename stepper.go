package poise

import "time"

// Stepper gives the lengths of ticks at a fixed rate. A sixtieth of a second is
// not a whole number of nanoseconds, so the lengths vary by one, and tick n ends
// at n ÷ Rate, rounded down, however long the run.
type Stepper struct {
	_    struct{}
	Rate int   // Ticks a second; zero means 60.
	Tick int64 // How many have been given.
}

// Now returns when the last tick ended.
func (s *Stepper) Now() time.Duration {
	rate := int64(s.Rate)
	if rate <= 0 {
		rate = 60
	}
	return time.Duration(s.Tick/rate)*time.Second + time.Duration(s.Tick%rate*int64(time.Second)/rate)
}

// Next returns the length of the next tick.
func (s *Stepper) Next() time.Duration {
	before := s.Now()
	s.Tick++
	return s.Now() - before
}
