// Builds the package into package/dist: the two modules, Go's loader for it, and the wrapper.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { rewriteFile } from "./jumps.js";

const cwd = join(import.meta.dirname, "..");
const dist = join(cwd, "package", "dist");
mkdirSync(dist, { recursive: true });

const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
const modules = { "poise.wasm": "poisesimd", "poise-small.wasm": "poisesimd,poisesmall" };
for (const [name, tags] of Object.entries(modules)) {
  const wasm = join(dist, name);
  const build = ["build", "-tags", tags, "-trimpath", "-ldflags=-s -w", "-o", wasm, "../cmd/poisewasm"];
  execFileSync("go", build, { cwd, env, stdio: "inherit" });
  rewriteFile(wasm);
}

// The loader must come from the very Go that built the module. It is not copied with its mode, which may be read-only.
const goroot = execFileSync("go", ["env", "GOROOT"], { cwd, encoding: "utf8" }).trim();
writeFileSync(join(dist, "wasm_exec.js"), readFileSync(join(goroot, "lib", "wasm", "wasm_exec.js")));

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "--project", "package/src"], { cwd, stdio: "inherit" });
