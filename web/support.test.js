// What the tests of the package, the playground and the benchmark share.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const repository = join(import.meta.dirname, "..");

/** The path of a third-party file, which is beside the repository if it is anywhere. */
export const shared = (path) => join(repository, "..", "shared", path);
export const needsShared = { skip: !existsSync(shared("assets")) && !process.env.POISE_REQUIRE_ASSETS && "no third-party rigs" };
export const quaternius = shared("assets/quaternius/AnimationLibrary_Godot_Standard.gltf");

/** Runs the native command line: the program in $POISE, or else go run. */
export function cli(...args) {
  const [program, ...first] = process.env.POISE ? [process.env.POISE] : ["go", "run", "./cmd/poise"];
  return execFileSync(program, [...first, ...args], { cwd: repository, encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"] });
}

export const jsonLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));
export const trace = (scenario, ...flags) => jsonLines(cli("run", scenario, "--trace", "-", ...flags));

export function temporary(t) {
  const folder = mkdtempSync(join(tmpdir(), "poise-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
