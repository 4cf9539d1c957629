package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
)

// The descriptors that every process has.
const (
	standardOutput = 1
	standardError  = 2
)

// IsStandardOutput reports whether a path leads to standard output, as /dev/stdout does.
func IsStandardOutput(path string) bool {
	target, err := follow(path)
	descriptor, isDescriptor := descriptorAt(target)
	return err == nil && isDescriptor && descriptor == standardOutput
}

// follow returns where a chain of links ends, which need not exist. It stops at a
// descriptor, since the file behind one may be a log that the shell is appending to.
func follow(path string) (string, error) {
	const mostLinks = 40 // As Linux allows.
	for range mostLinks {
		if _, isDescriptor := descriptorAt(path); isDescriptor {
			return path, nil
		}
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // It is no link. Writing reports any other trouble.
		}

		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path) // Unlike Join, this leaves "link/.." for the system to resolve.
			target = folder + target
		}
		path = target
	}
	return "", errors.New("there are too many symbolic links")
}

// descriptorAt reads a path such as /dev/fd/3 or /proc/self/fd/3.
func descriptorAt(path string) (descriptor int, found bool) {
	folder, name := filepath.Split(path)
	descriptor, err := strconv.Atoi(name)
	if err != nil {
		return 0, false
	}

	actual, actualErr := filepath.EvalSymlinks(folder)
	descriptors, descriptorsErr := filepath.EvalSymlinks("/dev/fd")
	return descriptor, actualErr == nil && descriptorsErr == nil && actual == descriptors
}
