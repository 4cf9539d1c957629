package kernel

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// The twins' tests skip where only the portable kernels run. CI says which must, so that they cannot.
func TestTheExpectedKernelsAreInUse(t *testing.T) {
	want := os.Getenv("POISE_KERNEL")
	if want == "" {
		t.Skip("POISE_KERNEL is not set")
	}
	require.Equal(t, want, Name())
}

func TestEachKernelIsChosenByItself(t *testing.T) {
	defer func(before set) { chosen = before }(chosen)
	chosen = localsKernel | skinKernel

	require.Equal(t, built&skinKernel != 0, uses(skinKernel))
	require.False(t, uses(chainKernel))
	require.False(t, uses(localsKernel|chainKernel), "these two work only together")
}
