package main

// typeScriptFacts describes the built package's declarations, with the compiler's help.
func typeScriptFacts() (facts, error) {
	lines, err := output("node", "web/tools/declarations.js", "web/package/dist/poise.d.ts")
	return parseFacts(lines), err
}
