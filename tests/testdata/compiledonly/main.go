// Command compiledonly plays a compiled character from standard input for a second, and prints its
// checksum. It shows what a program weighs that loads in no other way.
package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/poise/poise"
)

func main() {
	if err := play(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func play() error {
	data, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	def, err := poise.LoadCompiled(data, poise.LoadOptions{})
	if err != nil {
		return err
	}

	c := def.New(1)
	presenter := poise.NewPresenter(c)
	for range 60 {
		if err := c.Tick(time.Second / 60); err != nil {
			return err
		}
		presenter.Pose().Matrices(nil)
	}

	sum, err := c.Checksum()
	fmt.Println(sum)
	return err
}
