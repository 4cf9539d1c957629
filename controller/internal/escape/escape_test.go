package escape_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/controller/internal/escape"
)

// Mermaid 11 and 13 draw each of these as it was given.
func TestMermaid(t *testing.T) {
	for text, want := range map[string]string{
		"my.mod/zero_torque [soft] (é)": "my.mod/zero_torque [soft] (é)",
		"turn direction LR":             "turn direction#32;LR",
		"__init__ *a* [b](c) $$":        "#95;#95;init#95;#95; #42;a#42; [b]#40;c) #36;#36;",
		`"a" &amp; \n`:                  "#quot;a#quot; #38;amp#59; #92;n",
	} {
		assert.Equal(t, want, escape.Mermaid(text))
	}
}
