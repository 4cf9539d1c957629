package layers

// FeetConfig tunes the feet.
type FeetConfig struct {
	_       struct{}
	Actions bool // Whether they are pinned and grounded under actions and a controller's states too.
}

// readyFeet is called outside ticks, as a stack is made and as a config comes into force.
func (s *Stack) readyFeet() {}

// followPlan is called once in each tick, when all the layers have made their requests.
func (s *Stack) followPlan(fw *footwork) {}

// groundPlan adds goals to each plan, just before the arbiter resolves it. It changes no state.
func (s *Stack) groundPlan(fw *footwork) {}
