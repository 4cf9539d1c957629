package main

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime/debug"
	"unsafe"

	"github.com/poise/poise/cmd/libpoise/internal/fpenv"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/layers"
)

// failure is an error with its code.
type failure struct {
	code    C.poise_status
	message string
}

func (f *failure) Error() string { return f.message }

func failf(code C.poise_status, format string, args ...any) error {
	return &failure{code, fmt.Sprintf(format, args...)}
}

// coded gives an error a code, unless it is nil.
func coded(code C.poise_status, err error) error {
	if err == nil {
		return nil
	}
	return &failure{code, err.Error()}
}

func codeOf(err error) C.poise_status {
	if f, ok := errors.AsType[*failure](err); ok {
		return f.code
	}
	switch {
	case errors.Is(err, layers.ErrBusy):
		return C.POISE_ERROR_BUSY
	case errors.Is(err, layers.ErrNoContent):
		return C.POISE_ERROR_NO_CONTENT
	case errors.Is(err, controller.ErrFull), errors.Is(err, conversation.ErrFull):
		return C.POISE_ERROR_FULL
	}
	return C.POISE_ERROR_ARGUMENT
}

// guard runs the body of an export in the default floating-point modes, and
// turns its error or panic into a code and the thread's message. An export stays
// on its caller's thread, which is what both belong to.
func guard(body func() error) (status C.poise_status) {
	theirs := fpenv.Reset()
	defer func() {
		if fault := recover(); fault != nil {
			status = C.POISE_ERROR_INTERNAL
			setMessage(fmt.Sprintf("a fault in poise: %v\n%s", fault, debug.Stack()))
		}
		fpenv.Restore(theirs)
	}()
	err := body()
	if err == nil {
		return C.POISE_OK
	}
	setMessage(err.Error())
	return codeOf(err)
}

func setMessage(message string) {
	if room := C.bridge_message_room(C.size_t(len(message) + 1)); room != nil {
		terminate(unsafe.Slice((*byte)(unsafe.Pointer(room)), len(message)+1), message)
	}
}

//export poise_last_error
func poise_last_error() *C.in_char { return C.bridge_message() }

//export poise_abi_version
func poise_abi_version() C.uint32_t { return C.POISE_ABI_VERSION }
