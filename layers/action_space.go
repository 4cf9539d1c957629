package layers

import "github.com/poise/poise/anim"

// actionTables is what a definition has measured for the actions of all its sets.
type actionTables struct {
	oriented []anim.Joint // The joints that actions in model space turn, parents first.
}

// orientGoals is the most goals that actions make: one for each joint, at each of their two ranks.
func (t *actionTables) orientGoals() int { return 2 * len(t.oriented) }
