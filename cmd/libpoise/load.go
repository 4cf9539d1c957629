package main

// #include "bridge.h"
import "C"

import (
	"bytes"
	"fmt"
	"unsafe"

	"github.com/poise/poise"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/internal/memfiles"
	"github.com/poise/poise/cmd/libpoise/internal/fpenv"
)

//export poise_load
func poise_load(name *C.in_char, options *C.in_load_options, out *C.poise_definition) C.poise_status {
	return guard(func() error {
		return newDefinition(out, func() (*poise.Definition, error) { return load(name, options) })
	})
}

//export poise_guide
func poise_guide(out *C.poise_definition) C.poise_status {
	return guard(func() error {
		return newDefinition(out, func() (*poise.Definition, error) { return poise.Guide(), nil })
	})
}

//export poise_mannequin
func poise_mannequin(out *C.poise_definition) C.poise_status {
	return guard(func() error {
		return newDefinition(out, func() (*poise.Definition, error) { return poise.Mannequin(), nil })
	})
}

func load(cName *cChar, options *C.in_load_options) (*poise.Definition, error) {
	if cName == nil {
		return nil, null("path")
	}
	// The copy has user as a number, since it may be a small one; see poise_set_ground_func.
	o, err := readOptional("options", (*cLoadOptions)(unsafe.Pointer(options)))
	if err != nil {
		return nil, err
	}

	name := C.GoString(cName)
	var from poise.LoadOptions
	if from.GraphHost, err = graphHost(&o); err != nil {
		return nil, err
	}

	inMemory := o.files != nil || o.file_count > 0 || o.read != nil
	if inMemory {
		if from.Files, err = hostFiles(o); err != nil {
			return nil, err
		}
		if name, err = memfiles.Name(name); err != nil {
			return nil, fmt.Errorf("path: %w", err)
		}
	}

	d, err := poise.LoadWith(name, from)
	return d, fault.With(fault.Load, err)
}

// hostFiles returns the files that the caller of one load has in memory or can read.
func hostFiles(o cLoadOptions) (*memfiles.Files, error) {
	given, err := array[C.poise_file]("files", o.files, o.file_count)
	if err != nil {
		return nil, err
	}

	files := &memfiles.Files{}
	for i, file := range given {
		what := fmt.Sprintf("files[%d]", i)
		if file.name == nil {
			return nil, null(what + ".name")
		}
		data, err := array[byte](what+".data", (*byte)(file.data), file.size)
		if err != nil {
			return nil, err
		}
		if err := files.Add(C.GoString(file.name), data); err != nil { // Loading copies what it reads.
			return nil, fmt.Errorf("%s.name: %w", what, err)
		}
	}

	if o.read != nil {
		files.Missing = func(name string) ([]byte, bool, error) { return readHostFile(o, name) }
	}
	return files, nil
}

// readHostFile asks the host's function for a file, and copies what that gives.
func readHostFile(o cLoadOptions, name string) (data []byte, found bool, err error) {
	cName := C.CString(name)
	defer C.free(unsafe.Pointer(cName))

	file := C.bridge_read(o.read, o.user, cName)
	fpenv.Reset() // The host may have set its own modes.
	if file.name == nil {
		return nil, false, nil
	}

	data, err = array[byte]("the data read for "+name, (*byte)(file.data), file.size)
	return bytes.Clone(data), true, err
}
