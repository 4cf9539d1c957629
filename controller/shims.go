package controller

// Busy is on its way to package drive.
func (c *Controller) Busy() bool { return c.busy }

// ForgetListeners is on its way to package drive.
func (c *Controller) ForgetListeners() { c.listeners = nil }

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
