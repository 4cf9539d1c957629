package main

import (
	"io/fs"
	"strings"
)

// declaredInJavaScript knows the package's functions, and its types' members as TYPE.MEMBER.
// It goes by the record of them, which .ci/compat holds to the declarations.
func declaredInJavaScript(root fs.FS) (func(string) bool, error) {
	facts, err := fs.ReadFile(root, "compat/typescript.txt")
	return func(name string) bool { return strings.Contains("\n"+string(facts), "\n"+name+" ") }, err
}
