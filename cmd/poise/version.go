package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/exact"
)

// versionFlag adds --version. Left to cobra, it would also take -v for good.
func versionFlag(root *cobra.Command) {
	info, _ := debug.ReadBuildInfo()
	root.Version = describeBuild(info)
	root.SetVersionTemplate("poise {{.Version}}\n")
	root.Flags().Bool("version", false, "print the version")
}

// describeBuild gives the module's version, which go build and go install stamp
// by themselves, and that of the arithmetic. info may be nil.
func describeBuild(info *debug.BuildInfo) string {
	version := "(devel)"
	if info != nil && info.Main.Version != "" {
		version = info.Main.Version
	}
	return fmt.Sprintf("%s, arithmetic %d", version, exact.Version)
}
