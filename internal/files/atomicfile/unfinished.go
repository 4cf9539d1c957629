package atomicfile

import (
	"io/fs"
	"os"
	"sync"
)

// ledger is a set of files that must not outlive the process.
type ledger struct {
	mutex sync.Mutex
	files map[*os.File]bool
}

// unfinished is shared by the whole process, as a signal is.
var unfinished = ledger{files: map[*os.File]bool{}}

// Abandon removes every file that is partly written, and blocks all writing for
// good. Call it when a signal is about to end the process.
func Abandon() {
	unfinished.mutex.Lock()
	for file := range unfinished.files {
		remove(file)
	}
}

// remove closes the file first, as Windows demands. It may be closed already.
func remove(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name())
}

// create makes a file that does not exist yet. It has the permissions of like, or
// if that is nil, those that the umask gives.
func (l *ledger) create(path string, like fs.FileInfo) (*os.File, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()

	mode := fs.FileMode(0o666)
	if like != nil {
		mode = like.Mode().Perm()
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}

	if like != nil {
		_ = file.Chmod(mode) // This undoes the umask. A file system with no permissions may refuse.
	}
	l.files[file] = true
	return file, nil
}

// finish keeps a file, under a path that may be the one it has.
func (l *ledger) finish(file *os.File, path string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()

	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	delete(l.files, file)
	return nil
}

// discard removes a file unless it was finished.
func (l *ledger) discard(file *os.File) {
	l.mutex.Lock()
	defer l.mutex.Unlock()

	if l.files[file] {
		remove(file)
		delete(l.files, file)
	}
}
