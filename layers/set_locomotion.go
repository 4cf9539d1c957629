package layers

// Locomotion names the clips for moving. All are optional.
type Locomotion struct {
	_                                 [0]func()
	Walk, Jog                         string
	Backward, StrafeLeft, StrafeRight string

	// Each of these plays once and moves the root as it does, by its root motion
	// or its planted feet. Without one, the character blends instead.
	WalkStarts, JogStarts Starts
	WalkStops             WalkStops
	JogStops              JogStops
	WalkToJog, JogToWalk  GaitChanges
	Turns                 Turns
}

// Turns are clips that turn the character.
type Turns struct {
	_                                  struct{}
	Left90, Right90, Left180, Right180 string
}

// Starts are clips that lead from standing into a gait.
type Starts struct {
	_       struct{}
	Forward string `yaml:",short"`
	Turns
}

// WalkStops are clips that lead from the walk to standing.
type WalkStops struct {
	_           struct{}
	Left, Right string // By the foot that plants first.
	Slow        string
	Abrupt      string // For [Stack.StopNow].
}

// JogStops are clips that lead from the jog to standing.
type JogStops struct {
	_      struct{}
	Plant  string `yaml:",short"`
	Abrupt string // For [Stack.StopNow].
}

// GaitChanges are clips that lead from one gait to the other, off either foot.
type GaitChanges struct {
	_           struct{}
	Left, Right string
}
