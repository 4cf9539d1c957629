package files

import (
	"bytes"
	"errors"
)

// Head is how many of a file's first bytes [Foreign] needs.
const Head = 64

const (
	fbx     = "this is an FBX file, which poise does not read; convert it to glTF, for instance with Blender (File > Export > glTF 2.0)"
	unpack  = "; unpack it and name the file inside"
	webPage = "this is a web page, saved in place of the file; download it again by its raw or download link"
)

// signatures are how files start that get passed in place of ours.
var signatures = [][2]string{
	{"Kaydara FBX Binary", fbx},
	{"; FBX ", fbx},
	{"version https://git-lfs", "this is a Git LFS pointer, not the file that it stands for; install Git LFS and run git lfs pull"},
	{"PK\x03\x04", "this is a zip archive" + unpack},
	{"PK\x05\x06", "this is an empty zip archive"},
	{"\x1f\x8b\x08", "this is a gzip archive" + unpack},
	{"7z\xbc\xaf\x27\x1c", "this is a 7-Zip archive" + unpack},
	{"Rar!\x1a\x07", "this is a RAR archive" + unpack},
	{"BLENDER-", blend},
	{"BLENDER_", blend},
	{"BLENDER17-", blend},
	{"<!DOCTYPE html", webPage},
	{"<!doctype html", webPage},
	{"<html", webPage},
}

const blend = "this is a Blender file, which poise does not read; export it from Blender (File > Export > glTF 2.0)"

// Foreign returns an error that says what a file is and what to do with it, if it
// starts like a kind that is often passed by mistake.
func Foreign(data []byte) error {
	start := bytes.TrimLeft(bytes.TrimPrefix(data[:min(len(data), Head)], []byte("\ufeff")), " \r\n")
	for _, s := range signatures {
		if bytes.HasPrefix(start, []byte(s[0])) {
			return errors.New(s[1])
		}
	}
	return nil
}
