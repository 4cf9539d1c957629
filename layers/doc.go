// Package layers runs a character's body: locomotion, talk, action, point-at,
// walking talk and beat, and any layers of your own.
//
// A [Set] is content: which clips the character has. A [Config] is tuning.
// [Compile] binds them to a clip library as an immutable [Definition], and a
// [Stack] is one character's state under it. Most programs get theirs from
// package poise, whose Character has all of a stack's methods:
//
//   - to advance, use [Stack.Tick], then read [Stack.Events] and [Stack.Motion];
//   - to speak, use [Stack.SetDialogue] and [Stack.SetEnergy];
//   - to move, use [Stack.MoveTo], or [Stack.Report] if your engine owns the root;
//   - to act and point, use [Stack.Play] and [Stack.PointAt];
//   - to add a layer, implement [Layer].
//
// Commands take effect at the stack's present time and show in the next tick's
// plan. One that returns an error changes nothing. Positions are in world space
// and yaws in radians; only a [Config] has degrees.
package layers
