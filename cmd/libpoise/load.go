package main

// #include "bridge.h"
import "C"

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"
	"unsafe"

	"github.com/poise/poise"
)

//export poise_load
func poise_load(name *C.in_char, options *C.in_load_options, out *C.poise_definition) C.poise_status {
	return guard(func() error {
		return newDefinition(out, func() (*poise.Definition, error) { return load(name, options) })
	})
}

//export poise_mannequin
func poise_mannequin(out *C.poise_definition) C.poise_status {
	return guard(func() error {
		return newDefinition(out, func() (*poise.Definition, error) { return poise.Mannequin(), nil })
	})
}

func load(cName *cChar, o *C.in_load_options) (d *poise.Definition, err error) {
	if cName == nil {
		return nil, null("path")
	}
	if o != nil {
		if err = checkInput("options", o); err != nil {
			return nil, err
		}
	}
	name, from := C.GoString(cName), poise.LoadOptions{}
	if o != nil && (o.files != nil || o.file_count > 0 || o.read != nil) {
		if from.Files, err = newHostFiles(o); err != nil {
			return nil, err
		}
		if name, err = relative("path", name); err != nil {
			return nil, err
		}
	}
	d, err = poise.LoadWith(name, from)
	return d, coded(C.POISE_ERROR_LOAD, err)
}

// relative returns a file's name as a file system wants it.
func relative(what, name string) (string, error) {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(clean) || clean == "." {
		return "", fmt.Errorf("%s is %q: files in memory need relative names below one top folder, such as \"people/guide.yaml\"", what, name)
	}
	return clean, nil
}

// hostFiles is the files that the caller of one load has in memory or can read.
type hostFiles struct {
	files fstest.MapFS
	asked map[string]bool
	read  C.poise_read_func
	user  C.uintptr_t
}

func newHostFiles(o *C.in_load_options) (*hostFiles, error) {
	// The options are not copied, since user may be a small number; see poise_set_ground_func.
	h := &hostFiles{fstest.MapFS{}, map[string]bool{}, o.read, *(*C.uintptr_t)(unsafe.Pointer(&o.user))}
	given, err := array[C.poise_file]("files", o.files, o.file_count)
	if err != nil {
		return nil, err
	}
	for i, file := range given {
		what := fmt.Sprintf("files[%d]", i)
		if file.name == nil {
			return nil, null(what + ".name")
		}
		name, err := relative(what+".name", C.GoString(file.name))
		if err != nil {
			return nil, err
		}
		if h.files[name] != nil {
			return nil, fmt.Errorf("%s.name: %q is given twice", what, name)
		}
		data, err := array[byte](what+".data", (*byte)(file.data), file.size)
		if err != nil {
			return nil, err
		}
		h.files[name] = &fstest.MapFile{Data: data} // Opening it copies what is read.
	}
	return h, nil
}

func (h *hostFiles) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, fmt.Errorf("%s is outside the top folder of the files in memory: begin all their names further up", name)
	}
	if h.read != nil && h.files[name] == nil && !h.asked[name] {
		h.asked[name] = true
		cName := C.CString(name)
		defer C.free(unsafe.Pointer(cName))
		if file := C.bridge_read(h.read, h.user, cName); file.name != nil {
			data, err := array[byte]("the data read for "+name, (*byte)(file.data), file.size)
			if err != nil {
				return nil, err
			}
			h.files[name] = &fstest.MapFile{Data: bytes.Clone(data)}
		}
	}
	return h.files.Open(name)
}
