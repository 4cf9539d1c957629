package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"runtime/debug"

	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/libpoise/internal/fpenv"
)

// guard runs the body of an export in the default floating-point modes, and
// turns its error or panic into a code and the thread's message. An export stays
// on its caller's thread, which is what both belong to.
func guard(body func() error) (status C.poise_status) {
	theirs := fpenv.Reset()
	defer func() {
		if panicked := recover(); panicked != nil {
			status = C.POISE_ERROR_INTERNAL
			setMessage(fmt.Sprintf("a fault in poise: %v\n%s", panicked, debug.Stack()))
		}
		fpenv.Restore(theirs)
	}()

	err := body()
	if err == nil {
		return C.POISE_OK
	}
	setMessage(err.Error())
	return cStatus(fault.CodeOf(err))
}

// setMessage sets what poise_last_error gives on this thread, unless C has no memory for it.
func setMessage(message string) {
	size := len(message) + 1
	if text := C.bridge_message_room(C.size_t(size)); text != nil {
		terminate(bytesOf(text, uintptr(size)), message)
	}
}

//export poise_last_error
func poise_last_error() *C.in_char { return C.bridge_message() }

//export poise_abi_version
func poise_abi_version() C.uint32_t { return C.POISE_ABI_VERSION }
