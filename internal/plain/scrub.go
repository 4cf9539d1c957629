package plain

// Scrub zeroes the padding of *v, which copying a value may leave as anything.
func (p *Packer[T]) Scrub(v *T) {
	words := p.words(v)
	for i := range words {
		words[i] &= p.used[i]
	}
}
