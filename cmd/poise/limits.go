package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/files"
)

// limitFlags gives every command a flag for each limit on input.
func (a *app) limitFlags(root *cobra.Command) {
	for _, limit := range files.All {
		value := limit.Of(a.limits())
		*value = limit.Default
		root.PersistentFlags().Var((*positive)(value), limit.Flag, "the most "+limit.Usage)
	}
}

func (a *app) limits() *files.Limits { return (*files.Limits)(&a.model.Limits) }

// positive is a flag's whole number above 0, which may be written as 2e9.
type positive int64

func (p *positive) String() string { return strconv.FormatInt(int64(*p), 10) }
func (p *positive) Type() string   { return "N" }

func (p *positive) Set(text string) error {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || !(x >= 1 && x <= 1<<62) || x != float64(int64(x)) {
		return errors.New("want a whole number above 0, such as 5000 or 2e9")
	}
	*p = positive(x)
	return nil
}
