package prefetch

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
)

func TestPagesHoldEachPageOnce(t *testing.T) {
	memory := make([]byte, 64*page)
	start := page - int(uintptr(unsafe.Pointer(&memory[0]))%page)
	at := func(offset int) unsafe.Pointer { return unsafe.Pointer(&memory[start+offset]) }

	var p Pages
	p.Ask()
	p.Add(Bytes(at(page-8), 16))
	p.Add(Bytes(at(100), 8))
	p.Add(Bytes(at(3*page), page))
	p.Add(Bytes(at(5*page), 0))
	assert.Equal(t, []uintptr{uintptr(at(page - 8)), uintptr(at(page)), uintptr(at(3 * page))}, p.addresses[:p.count])

	p.Add(Bytes(at(0), 60*page))
	assert.Equal(t, len(p.addresses), p.count)
	p.Ask()
}
