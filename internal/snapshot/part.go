package snapshot

import "slices"

// Part is state that can go into a snapshot. A stack uses these methods of a
// layer that has them, in place of its Save and Restore.
type Part interface {
	Identity() Identity
	// Store appends the state. Equal states must give equal bytes.
	Store(dst []byte) []byte
	// Load takes on a stored state, and ends with [Reader.Close]. It may fail half
	// way, since the caller then loads the state from before.
	Load(r Reader) error
	// Restored is called once a restore can no longer fail, for such things as
	// dropping the last tick's output.
	Restored()
}

// Save appends a part in an envelope of its own.
func Save(dst []byte, p Part) []byte {
	start := len(dst)
	dst = Begin(dst, Present(), p.Identity())
	return Seal(p.Store(dst), start)
}

// undoRoom is enough for most parts, so that only their first restore allocates.
const undoRoom = 4 << 10

// Restore takes on what [Save] appended, or fails and changes nothing. It keeps
// the state from before in *undo, whose room it reuses.
func Restore(p Part, saved []byte, undo *[]byte) error {
	r, id, err := Open(saved)
	switch {
	case err != nil:
		return err
	case id != p.Identity():
		return ErrForeign
	}
	*undo = p.Store(slices.Grow((*undo)[:0], undoRoom))
	if err := p.Load(r); err != nil {
		_ = p.Load(Own(*undo)) // It has just stored this.
		return err
	}
	p.Restored()
	return nil
}
