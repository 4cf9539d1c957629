package tests

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/poisetest"
)

// TestGolden pins what each layer and the controller do. After a change that
// was meant, rewrite the files and read their diff:
//
//	POISE_UPDATE=1 go test -run TestGolden .
func TestGolden(t *testing.T) {
	for name, ports := range map[string][]string{
		"locomotion": {"locomotion"}, "talk": {"talk"}, "walkingTalk": {"walkingTalk"}, "beat": {"beat"},
		"point": {"point"}, "action": {"action"}, "controller": {"body", "upper"},
	} {
		t.Run(name, func(t *testing.T) {
			poisetest.Scenario(t, "testdata/golden/"+name+".scenario.yaml", nil)
			text, err := os.ReadFile("testdata/golden/" + name + ".golden")
			require.NoError(t, err)
			for _, port := range ports {
				assert.Regexp(t, `port `+port+` (1|0\.[5-9])`, string(text), "the scenario no longer exercises its port")
			}
		})
	}
}
