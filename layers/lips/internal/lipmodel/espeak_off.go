//go:build !espeak

package main

import "errors"

func espeak(string, *random) (line, error) {
	return line{}, errors.New("install libespeak-ng-dev, and build with -tags espeak")
}
