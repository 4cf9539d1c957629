package printable_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/internal/printable"
	"github.com/poise/poise/internal/problem"
)

func TestTextEscapesWhatActs(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2Jb":         `a\x1b[2Jb`,
		"title\a":           `title\a`,
		"one\r\ntwo\tthree": `one\r\ntwo\tthree`,
		"\x7f\u009b\u0085":  `\x7f\u009b\u0085`,
		"\x9b\xff":          `\x9b\xff`,
		"\u2028\u202e":      `\u2028\u202e`,
	} {
		assert.Equal(t, want, printable.Text(text))
	}
}

func TestTextLeavesEveryScriptAlone(t *testing.T) {
	for _, text := range []string{
		"", `C:\clips\"run"`, "歩く\u3000走る", "می\u200cرود", "הליכה\u200f", "चलना", "e\u0301\u00a0", "👩\u200d🚀", "\ufffd",
	} {
		assert.Equal(t, text, printable.Text(text))
	}
}

func TestOnlyTheFormatLaysOut(t *testing.T) {
	var out strings.Builder
	printable.Fprintf(&out, "%s\t%q\t% .2f\t%v\n", "a\tb", "c\n", 1.5, []string{"\x1b"})
	assert.Equal(t, `a\tb`+"\t"+`"c\n"`+"\t 1.50\t"+`[\x1b]`+"\n", out.String())
	assert.Equal(t, "a\n\t"+`\x1b`+"\n", printable.Layout("a\n\t\x1b\n"))
}

func TestJoinedErrorsKeepALineEach(t *testing.T) {
	list := problem.List{
		{File: "a\n.yaml", Line: 1, Err: errors.New("first\nforged")},
		{File: "b.yaml", Path: "clips.\x1b", Err: errors.New("second")},
	}
	err := errors.Join(fmt.Errorf("in\n: %w; see\nthere", list), errors.New("\nlast"))
	assert.Equal(t, []string{
		`in\n: a\n.yaml:1: first\nforged`,
		`b.yaml: clips.\x1b: second; see\nthere`,
		`\nlast`,
	}, strings.Split(printable.Error(err), "\n"))
}
