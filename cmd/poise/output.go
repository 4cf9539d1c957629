package main

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/files/atomicfile"
)

// standardOutput is the path that stands for it.
const standardOutput = "-"

func isStandardOutput(path string) bool {
	return path == standardOutput || atomicfile.IsStandardOutput(path)
}

// noteInput remembers a file that the command reads.
func (a *app) noteInput(path string) { a.inputs = append(a.inputs, path) }

// refuseInput returns an error if a path leads to a file that the command has read,
// by any name or link.
func (a *app) refuseInput(path string) error {
	info, err := os.Stat(path)
	if path == standardOutput || err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // Writing reports any trouble.
	}

	for _, input := range a.inputs {
		switch {
		case input == path:
			return fmt.Errorf("%s is an input of this command; write to another file", path)
		case sameFile(input, path):
			return fmt.Errorf("%s is %s, an input of this command; write to another file", path, input)
		}
	}
	return nil
}

// writeFile writes an output, unless it is one of the inputs.
func (a *app) writeFile(path string, write func(io.Writer) error) error {
	if path == standardOutput {
		return atomicfile.Buffered(a.out, write)
	}
	if err := a.refuseInput(path); err != nil {
		return err
	}
	return atomicfile.Write(path, write)
}

// writeBytes is writeFile for contents that are already in memory.
func (a *app) writeBytes(path string, data []byte) error {
	return a.writeFile(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// writeWithBackup is writeBytes for an output that may replace someone's own work.
func (a *app) writeWithBackup(path string, data []byte) error {
	if path == standardOutput {
		return a.writeBytes(path, data)
	}
	if err := a.refuseInput(path); err != nil {
		return err
	}

	backup, err := atomicfile.Backup(path, data)
	if err != nil {
		return fmt.Errorf("%s was not replaced, since no backup could be made: %w", path, err)
	}
	if backup != "" {
		printf(a.out, "Kept the old %s as %s\n", path, backup)
	}
	return a.writeBytes(path, data)
}

// refuseTerminal returns an error if a binary output would go to a terminal.
func (a *app) refuseTerminal(path string) error {
	if isStandardOutput(path) && isTerminal(a.out) {
		return misusef("the output is not text; send it to a file or a pipe")
	}
	return nil
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// reportBeside returns where a command's report goes, so as not to mix with its output.
func (a *app) reportBeside(output string) io.Writer {
	if isStandardOutput(output) {
		return a.messages
	}
	return a.out
}

// readReplaced returns what an output would replace, which is nothing for a device
// or a pipe. A file that poise cannot read, such as an FBX, is none of its own.
func (a *app) readReplaced(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if isStandardOutput(path) || err != nil || !info.Mode().IsRegular() {
		return nil, nil //nolint:nilerr // Writing reports any trouble.
	}

	data, err := files.Read(nil, path, files.Bytes, files.LimitsOf(a.model.Limits))
	if err != nil {
		return nil, fmt.Errorf("the output was not replaced: %w", err)
	}
	return data, nil
}

// sameFile reports whether two paths lead to one file that exists.
func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	return err1 == nil && err2 == nil && os.SameFile(first, second)
}
