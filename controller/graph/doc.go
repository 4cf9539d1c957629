// Package graph composes one state machine from a system file and any number of
// mods, and runs it on a controller. Beside the pose it gives a drive gain for
// each joint and a shaped velocity command, for powered ragdolls and robots.
//
// Most programs name the system file under graph in a character file, and take
// the [Graph] from their character.
//
//   - To read and check the files, use [Load] or [Check]. They need no rig.
//   - To list or draw what they hold, use [System.States], [System.DOT] and [System.Mermaid].
//   - To write a state in Go, put a [Factory] that returns a [Code] in the [Host].
//   - To give input, use [Graph.SetSlot], [Graph.Fire], [Graph.Request] and [Graph.SetVelocity].
//   - To read the output, use [Graph.Gains], [Graph.Velocity], [Graph.State] and [Graph.Pending].
//   - To run one without the root package, use [Compile], [New] and [Graph.Layer].
package graph
