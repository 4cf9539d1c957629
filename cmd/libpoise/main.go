//go:build cgo

// Command libpoise is poise as a C library, which poise.h documents:
//
//	go build -buildmode=c-shared -o libpoise.so ./cmd/libpoise
//
// Use that header, not the libpoise.h that this also writes.
//
// Every export runs inside [guard], most of them through [with], which also
// takes the character for the length of the call.
package main

// #cgo unix LDFLAGS: -lm
import "C"

func main() {}
