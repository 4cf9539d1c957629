//go:build js && wasm

package main

// callJavaScript runs the function that JavaScript has given a number. Its arguments are
// in the result, which has this length, and it leaves any reply in the input.
//
//go:wasmimport host callback
func callJavaScript(number, length uint32) int32

// callback calls a function of JavaScript's with what has been put in the result, and reports
// whether that answered yes. It may make calls of its own, so the outer call's arguments are kept.
func callback(number int) bool {
	outer := arguments
	arguments = nil
	yes := callJavaScript(uint32(number), uint32(len(result))) != 0

	arguments = outer
	result = result[:0]
	in.at = 0
	return yes
}
