// Package states tests what a controller's states and a set's actions do to a whole character:
// locks, holds, windows, warps, cuts and model space.
package states
