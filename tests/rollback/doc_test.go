// Package rollback gives random commands to characters that have every feature of a game on, and
// checks that nothing depends on how they got to a state.
package rollback
