// Package poise animates characters one tick at a time, with no renderer, clock
// or engine of its own, and gives the same bits on every platform.
//
// Get a [Definition] from [Mannequin], [Load] or [Define], and make characters
// with [Definition.New]. Then:
//
//   - to advance one, call Tick, with lengths from a [Stepper] for a fixed rate;
//   - to make it speak, walk, act or point, use the methods of [layers.Stack],
//     which a [Character] has;
//   - to run its states, use [Character.Controller], [Character.Graph] or
//     [Character.Conversation];
//   - to draw it, at each tick or between two, use a [Presenter];
//   - to find its joints, as for hitboxes, use [Character.Pose] and Root;
//   - to roll it back, use Save and Restore, and to rewind hitboxes, [Character.Keep];
//   - to turn what a game did into a scenario file, use [Character.Record];
//   - to tick thousands, use [Definition.NewCrowd];
//   - to add a layer and commands of your own, use package [feature].
//
// Units and axes are those of package [anim].
package poise
