package poise

import (
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/problem"
)

// loadModel reads only as much of a character file as makes its model: what
// [Definition.Model] would give, even if the file has no set.
func loadModel(path string, o LoadOptions) (*clips.Model, error) {
	file, err := o.parse(path)
	if err != nil {
		return nil, err
	}
	r := reader{options: &o, path: path, file: file}

	var keys characterFile
	r.decodeWithFeatures(&keys)
	file.CheckVersion(keys.Version)

	var spec Spec
	if !r.readModel(&keys, &spec) {
		return nil, file.Err()
	}
	var problems problem.List
	library := spec.newLibrary(&problems)
	if err := r.locate(problems.Err()); err != nil {
		return nil, err
	}
	return library.Model(), nil
}
