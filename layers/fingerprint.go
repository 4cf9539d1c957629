package layers

import (
	"github.com/poise/poise/internal/digest"
	"github.com/poise/poise/internal/record"
)

// identifyProfile leaves the config out of the fingerprint, since no config says
// which of its values were written and which are this release's defaults.
func identifyProfile(name string, p *Profile) record.Identity {
	return record.Identity{
		Fingerprint: digest.New().Text("name", name).Value("set", p.Set).Sum(),
		Build:       digest.New().Value("config", p.Config).Sum(),
	}
}
