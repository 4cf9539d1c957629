// Package feature is how everything beyond the six layers joins a character: ours,
// and yours in just the same way.
//
// A feature is one package. It has a config, a [layers.Layer] for each character,
// and a struct for each of its commands. [New] puts those together, and a definition
// takes the result in its spec's Features. From then on it is in every character of
// that definition, so it works in crowds, snapshots, recordings and golden tests.
//
//   - to declare a feature, use [New], with [On] for each command;
//   - to command it, use [Give], or the command's keys in a scenario;
//   - to read it, use [LayerOf];
//   - to save its state so that the state can later grow, use [Save] and [Restore];
//   - to make random choices, implement [layers.Seeded];
//   - to show in traces, implement [Tracer];
//   - to work on poses after the tick, as hair does, implement [Presented].
//
// Package examples/lean is a whole one, which docs/extending.md goes through.
package feature
