package main

// #include "bridge.h"
import "C"

import (
	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/about"
)

// This file has the calls that answer in text, for people and tools.

//export poise_describe_as_json
func poise_describe_as_json(h C.poise_definition, text *C.char, capacity C.size_t, size *C.size_t) C.poise_status {
	return withDefinition(h, definitions.find, func(d *definition) error {
		description := about.Object{"features": about.Features(d.Definition), "graph": about.Graph(d.Definition)}
		return writeJSON(text, capacity, size, description)
	})
}

//export poise_get_config
func poise_get_config(h C.poise_character, text *C.char, capacity C.size_t, size *C.size_t) C.poise_status {
	return with(h, func(c *character) error { return writeJSON(text, capacity, size, about.Config(c.Config())) })
}

//export poise_explain
func poise_explain(h C.poise_character, joint, morph C.int32_t, text *C.char, capacity C.size_t, size *C.size_t) C.poise_status {
	return with(h, func(c *character) (err error) {
		var x poise.Explanation
		if morph == -1 {
			x, err = c.Explain(anim.Joint(joint))
		} else {
			x, err = c.ExplainMorph(anim.Joint(joint), int(morph))
		}
		if err != nil {
			return err
		}
		return writeText(text, capacity, size, x.String())
	})
}
