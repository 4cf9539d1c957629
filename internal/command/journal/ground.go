package journal

// A host's ground function is code, which no recording can hold. These two commands
// stand in for it, and whoever replays them supplies a function of its own.

// GroundFuncCommand says whether the host has a ground function.
type GroundFuncCommand struct {
	GroundFunc *bool // Sets or removes a ground function that gives the groundAnswers.
}

// GroundAnswersCommand holds what the ground function answered in a tick.
type GroundAnswersCommand struct {
	// The ground function's next answers. Each is a height, a height and a normal, or empty for no ground.
	GroundAnswers [][]float32
}

// Ground keeps an answer that the host's ground function gave in this tick.
func (j *Journal) Ground(answer ...float32) { j.answers = append(j.answers, answer) }
