#!/usr/bin/env -S node --stack-size=8192
// Runs a Go program for js/wasm under Node, as Go's go_js_wasm_exec does, but with the
// imports that -tags poisesimd needs. It suits `go test -exec` and `go run -exec`.
/* global Go */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { instantiate } from "../src/kernels.js";

const [program] = process.argv.slice(2);
if (!program) {
  console.error("usage: exec.js PROGRAM.wasm [ARGUMENT...]");
  process.exit(2);
}

// Go's loader looks for these globals, and defines the class Go.
Object.assign(globalThis, { fs, path });
const goroot = process.env.GOROOT ?? execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
await import(pathToFileURL(path.join(goroot, "lib", "wasm", "wasm_exec.js")).href);

const go = new Go();
go.argv = process.argv.slice(2);
go.env = { TMPDIR: tmpdir(), ...process.env };
go.exit = process.exit;

// If the program deadlocks, Node finds nothing to wait for, and exits with an error.
await go.run(await instantiate(await WebAssembly.compile(fs.readFileSync(program)), go.importObject));
