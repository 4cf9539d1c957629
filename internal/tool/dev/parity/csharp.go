package main

import (
	"io/fs"
	"regexp"
)

// declaredInCSharp knows the binding's public members as TYPE.MEMBER, from the record that
// .ci/dotnet holds it to. There a property or an event is the methods that it is made of.
func declaredInCSharp(root fs.FS) (func(string) bool, error) {
	record, err := fs.ReadFile(root, "compat/csharp.txt")

	members := map[string]bool{}
	for _, m := range regexp.MustCompile(`(?m)^(\w+\.)(?:get_|add_)?(\w+)`).FindAllStringSubmatch(string(record), -1) {
		members[m[1]+m[2]] = true
	}
	return func(name string) bool { return members[name] }, err
}
