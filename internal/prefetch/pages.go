package prefetch

const page = 4096 // In bytes, at the least.

// Pages is an address in each of the pages of memory that some values lie in, or in
// the first 15. It holds nothing alive.
//
// A crowd has more pages than the processor remembers the places of, and even a hint
// waits while a page is looked up. The look-ups of hints that come together overlap,
// so asking for several characters' pages at once takes a tenth off BenchmarkTick.
type Pages struct {
	count     int
	addresses [15]uintptr
}

// Add notes the pages of a span of memory.
func (p *Pages) Add(s Span) {
	for at := s.at; at < s.at+s.size; at = at&^(page-1) + page {
		if p.count < len(p.addresses) && !p.has(at) {
			p.addresses[p.count] = at
			p.count++
		}
	}
}

func (p *Pages) has(address uintptr) bool {
	for _, known := range p.addresses[:p.count] {
		if known/page == address/page {
			return true
		}
	}
	return false
}

// Ask asks for a line of each page.
func (p *Pages) Ask() {
	if p.count > 0 {
		each(&p.addresses[0], p.count)
	}
}
