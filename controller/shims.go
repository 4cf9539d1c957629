package controller

// The kinds under their old names.
const (
	StateChanged   = KindStateChange
	StateCompleted = KindStateComplete
	Entered        = KindEnter
	Exited         = KindExit
	Blended        = KindBlended
	Emitted        = KindEmit
	Dispatched     = KindEvent
	MarkerCrossed  = KindMarker
	WindowOpened   = KindWindowOpen
	WindowClosed   = KindWindowClose
	Looped         = KindLoop
	Completed      = KindComplete
	LimitReached   = KindLimit
)
