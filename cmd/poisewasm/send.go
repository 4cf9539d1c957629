//go:build js && wasm

package main

import "maps"

// method is a call that goes through send. It reads the input, and gives 64-bit numbers.
type method func(id uint32) error

// methodsOf makes methods of functions on one type of object.
func methodsOf[T any](bodies map[string]func(T) error) map[string]method {
	all := map[string]method{}
	for name, body := range bodies {
		all[name] = func(id uint32) error { return using(id, body) }
	}
	return all
}

// sure gives a function that cannot fail the form of one that can.
func sure[T any](body func(T)) func(T) error {
	return func(object T) error {
		body(object)
		return nil
	}
}

var methods = gather(
	methodsOf(stackCommands), methodsOf(stackQuestions), methodsOf(rootMethods), methodsOf(featureMethods),
	methodsOf(socketMethods), methodsOf(definitionMethods), methodsOf(crowdMethods), methodsOf(meterMethods),
	controllerMethods, graphMethods, conversationMethods, codeMethods,
)

func gather(tables ...map[string]method) map[string]method {
	all := map[string]method{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}

// send calls the method that a name's id stands for.
//
//go:wasmexport send
func send(id, name uint32) int32 {
	in.at = 0
	return call(func() error { return methods[names.all[name]](id) })
}
