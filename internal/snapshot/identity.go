package snapshot

import "github.com/poise/poise/internal/snapshot/digest"

// Identity says which definition a state belongs to. A state is taken only by a
// definition with the same, so neither number may differ between releases.
type Identity struct {
	// Fingerprint covers what was authored.
	Fingerprint uint64
	// Build covers what was made of that: values that have defaults, and the sizes
	// of the tables that saved numbers index. A value that the first release lacked
	// counts only where it is not its default.
	Build uint64
}

// Add adds the identity of a piece to the two digests of a whole.
func (id Identity) Add(fingerprint, build *digest.Digest) {
	fingerprint.Key("piece").Int("sum", int64(id.Fingerprint))
	build.Key("piece").Int("sum", int64(id.Build))
}
