package files

import (
	"bytes"
	"errors"

	"github.com/poise/poise/internal/files/compiled"
)

// Head is how many of a file's first bytes [Foreign] needs.
const Head = 64

const (
	blend   = "this is a Blender file, which poise does not read; export it from Blender (File > Export > glTF 2.0)"
	lfs     = "this is a Git LFS pointer, not the file that it stands for; install Git LFS and run git lfs pull"
	unpack  = "; unpack it and name the file inside"
	webPage = "this is a web page, saved in place of the file; download it again by its raw or download link"
)

// signatures are how files start that get passed in place of ours.
var signatures = []struct{ prefix, advice string }{
	{prefix: "version https://git-lfs", advice: lfs},
	{prefix: "PK\x03\x04", advice: "this is a zip archive" + unpack},
	{prefix: "PK\x05\x06", advice: "this is an empty zip archive"},
	{prefix: "\x1f\x8b\x08", advice: "this is a gzip archive" + unpack},
	{prefix: "7z\xbc\xaf\x27\x1c", advice: "this is a 7-Zip archive" + unpack},
	{prefix: "Rar!\x1a\x07", advice: "this is a RAR archive" + unpack},
	{prefix: "BLENDER-", advice: blend},
	{prefix: "BLENDER_", advice: blend},
	{prefix: "BLENDER17-", advice: blend},
	{prefix: "<!DOCTYPE html", advice: webPage},
	{prefix: "<!doctype html", advice: webPage},
	{prefix: "<html", advice: webPage},
}

// Foreign returns an error that says what a file is and what to do with it, if it
// starts like a kind that is often passed by mistake.
func Foreign(data []byte) error {
	if compiled.Is(data) {
		return errors.New("this is a compiled definition, which goes only where a character file does")
	}

	const byteOrderMark = "\ufeff"
	start := data[:min(len(data), Head)]
	start = bytes.TrimPrefix(start, []byte(byteOrderMark))
	start = bytes.TrimLeft(start, " \r\n")

	if bytes.HasPrefix(start, []byte("Kaydara FBX Binary")) || bytes.HasPrefix(start, []byte("; FBX ")) {
		return &fbxError{}
	}
	for _, s := range signatures {
		if bytes.HasPrefix(start, []byte(s.prefix)) {
			return errors.New(s.advice)
		}
	}
	return nil
}
