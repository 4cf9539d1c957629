package yamlfile

import (
	"math/big"
	"regexp"
	"strings"
	"sync"
)

// These are compiled when a number first needs them, since that takes half a millisecond.
var (
	prefixedInteger = lazyPattern(`^[-+]?0([xX][[:xdigit:]_]{1,64}|[oO][0-7_]{1,64}|[bB][01_]{1,128})$`)
	groupedDigits   = lazyPattern(`^[-+]?[0-9]+(_[0-9]+)*(\.([0-9]+(_[0-9]+)*)?)?$`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// decimal returns a number in plain decimal if it is written as 0xFF, 0o17, 0b11
// or 1_000, and any other text as it is. As in YAML 1.2, 010 is ten.
func decimal(text string) string {
	switch {
	case !strings.ContainsAny(text, "xXoObB_"): // Nearly every number, at little cost.
	case strings.IndexAny(strings.TrimLeft(text, "+-"), "0123456789") != 0: // A word.
	case prefixedInteger().MatchString(text):
		if n, valid := new(big.Int).SetString(text, 0); valid {
			return n.String()
		}
	case groupedDigits().MatchString(text):
		return strings.ReplaceAll(text, "_", "")
	}
	return text
}
