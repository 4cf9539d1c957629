#!/usr/bin/env -S node --stack-size=8192
// Runs a Go program for js or wasip1 under Node, as Go's own runners do, but with the
// imports that -tags poisesimd needs. It suits `go test -exec` and `go run -exec`.
/* global Go */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { instantiate } from "../package/src/kernels.js";

const [program] = process.argv.slice(2);
if (!program) {
  console.error("usage: exec.js PROGRAM.wasm [ARGUMENT...]");
  process.exit(2);
}

const module = await WebAssembly.compile(fs.readFileSync(program));
const args = process.argv.slice(2);

async function runForJS() {
  // Go's loader looks for these globals, and defines the class Go.
  Object.assign(globalThis, { fs, path });
  const goroot = process.env.GOROOT ?? execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
  await import(pathToFileURL(path.join(goroot, "lib", "wasm", "wasm_exec.js")).href);

  const go = new Go();
  go.argv = args;
  go.env = { TMPDIR: tmpdir(), ...process.env };
  go.exit = process.exit;

  // If the program deadlocks, Node finds nothing to wait for, and exits with an error.
  await go.run(await instantiate(module, go.importObject));
}

async function runForWASI() {
  const { WASI } = await import("node:wasi");
  const env = { ...process.env, PWD: process.cwd() };
  const wasi = new WASI({ version: "preview1", args, env, preopens: { "/": "/" } });
  process.exit(wasi.start(await instantiate(module, { wasi_snapshot_preview1: wasi.wasiImport })));
}

const forWASI = WebAssembly.Module.imports(module).some((needed) => needed.module === "wasi_snapshot_preview1");
await (forWASI ? runForWASI() : runForJS());
