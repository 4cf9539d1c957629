package clips

// Play is [Library.Prepare] with no options.
func (l *Library) Play(name string) (Playable, error) { return l.Prepare(name, PrepareOptions{}) }

// Additive is [Library.Prepare] for an additive.
func (l *Library) Additive(name string) (Playable, error) {
	return l.Prepare(name, PrepareOptions{Additive: true})
}
