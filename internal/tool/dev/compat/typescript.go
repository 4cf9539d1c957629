package main

// typeScriptFacts describes the built package's declarations, with the compiler's help.
func typeScriptFacts() (facts, error) {
	const dist = "web/package/dist/"
	lines, err := output("node", "web/tools/declarations.js",
		dist+"poise.d.ts", dist+"small.d.ts", dist+"three.d.ts", dist+"babylon.d.ts")
	return parseFacts(lines), err
}
