package poise

import (
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/yamlfile"
)

func (r *reader) readLegs(v yamlfile.Value, m *clips.Model) {}
