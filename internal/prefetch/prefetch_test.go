package prefetch_test

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/internal/prefetch"
)

func TestAPatternCoversItsSpansAndSplitsInProportion(t *testing.T) {
	var value [1024]byte
	at := func(offset int) unsafe.Pointer { return unsafe.Pointer(&value[offset]) }

	var lines prefetch.Pattern
	lines = lines.With(at(0), at(60), at(128))
	lines = lines.With(at(0), at(512), at(705))

	assert.Equal(t, []prefetch.Pattern{{0, 64}, {512, 576, 640, 704}}, lines.Split([]int{1, 2}))
}
