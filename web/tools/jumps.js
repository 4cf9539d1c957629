// Makes the jumps in a Go program for WebAssembly direct. As a command, it rewrites a file.
//
// WebAssembly has no goto, so Go gives each function this shape:
//
//   loop $dispatch
//     block $c  block $b  block $a
//       local.get 0  br_table $a $b $c
//     end  ...a...  end  ...b...  end  ...c...
//   end
//
// and jumps with `i32.const N  local.set 0  br $dispatch`. Engines compile that as it stands:
// all of a function's jumps share one indirect branch, which is often mispredicted. A jump
// forwards is inside the block that the table would choose, so it can name that block itself.
//
// Only the depth of such a br changes, so nothing moves. The program means what it did, whoever
// compiled it. A function of another shape, or with an instruction not known here, is left alone.
import { readFileSync, realpathSync, writeFileSync } from "node:fs";

const op = {
  block: 0x02, loop: 0x03, if: 0x04, end: 0x0b, br: 0x0c, brTable: 0x0e,
  localGet: 0x20, localSet: 0x21, i32Const: 0x41, f32Const: 0x43, f64Const: 0x44, prefixed: 0xfc,
};

/** @type {[first: number, last: number, count: number][]} How many numbers follow an opcode. */
const operands = [
  [0x00, 0x01, 0], // unreachable and nop.
  [0x02, 0x04, 1], // Blocks.
  [0x05, 0x05, 0], // else.
  [0x0b, 0x0b, 0], // end.
  [0x0c, 0x0d, 1], // Branches.
  [0x0f, 0x0f, 0], // return.
  [0x10, 0x10, 1], // call.
  [0x11, 0x11, 2], // call_indirect.
  [0x1a, 0x1b, 0], // drop and select.
  [0x20, 0x24, 1], // Locals and globals.
  [0x28, 0x3e, 2], // Loads and stores.
  [0x3f, 0x42, 1], // The memory's size, and integer constants.
  [0x45, 0xc4, 0], // Arithmetic.
];
const operandCounts = Array.from({ length: 256 }, (_, code) => {
  return operands.find(([first, last]) => first <= code && code <= last)?.[2];
});

/** The same after the prefix: eight conversions, memory.init, data.drop, memory.copy and memory.fill. */
const prefixedCounts = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1];

const header = [0, 97, 115, 109, 1, 0, 0, 0];
const codeSection = 10;
const noResult = 0x40; // The type of a block.
const signBit = 0x40; // Of the last byte of a signed number.

/**
 * @typedef {object} Instruction
 * @property {number} code
 * @property {number[]} numbers Those that follow the opcode, read as unsigned.
 * @property {number} at Where those numbers begin in the function.
 * @property {number} end Where they end.
 */

class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  byte() {
    if (this.done) throw new RangeError("the module is cut short");
    return /** @type {number} */ (this.bytes[this.at++]);
  }

  /** Reads LEB128. */
  number() {
    let sum = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      sum += (byte & 0x7f) * scale;
      if (byte < 0x80) return sum;
    }
  }

  /** Reads a length, and returns a reader of that many bytes. */
  part() {
    const length = this.number();
    const bytes = this.bytes.subarray(this.at, this.at + length);
    if (bytes.length < length) throw new RangeError("the module is cut short");
    this.at += length;
    return new Reader(bytes);
  }
}

/**
 * Moves past whatever else follows an opcode, and returns how many numbers do, if it is known.
 *
 * @param {Reader} body
 * @param {number} code
 */
function countNumbers(body, code) {
  switch (code) {
    case op.f32Const:
    case op.f64Const:
      body.at += code === op.f32Const ? 4 : 8;
      return 0;
    case op.brTable:
      return body.number() + 1; // The last is for any index past the others.
    case op.prefixed:
      return prefixedCounts[body.number()];
    default:
      return operandCounts[code];
  }
}

/**
 * Returns a function's instructions, or none if one is not known.
 *
 * @param {Reader} body
 */
function instructionsOf(body) {
  for (let groups = body.number(); groups > 0; groups--) {
    body.number(); // How many locals, and then their type.
    body.byte();
  }

  /** @type {Instruction[]} */
  const instructions = [];
  while (!body.done) {
    const code = body.byte();
    const count = countNumbers(body, code);
    if (count === undefined) return [];

    const at = body.at;
    const numbers = [];
    while (numbers.length < count) numbers.push(body.number());
    instructions.push({ code, numbers, at, end: body.at });
  }
  return instructions;
}

/**
 * Returns the instructions that open the blocks which a loop chooses between by local 0, in
 * the order of its table. It returns none if the loop begins in any other way.
 *
 * @param {Instruction[]} instructions
 * @param {number} loop Its index.
 */
function choicesOf(instructions, loop) {
  let next = loop + 1;
  while (instructions[next]?.code === op.block) next++;
  const [get, table] = instructions.slice(next, next + 2);
  if (get?.code !== op.localGet || get.numbers[0] !== 0 || table?.code !== op.brTable) return [];

  const opened = instructions.slice(loop, next);
  if (opened.some(({ numbers }) => numbers[0] !== noResult)) return [];
  return table.numbers.map((depth) => opened[opened.length - 1 - depth]);
}

/**
 * Rewrites one function, and returns how many of its jumps it made direct.
 *
 * @param {Reader} body
 */
function rewriteFunction(body) {
  const instructions = instructionsOf(body);
  const loop = instructions.findIndex(({ code }) => code === op.loop);
  const choices = loop < 0 ? [] : choicesOf(instructions, loop);
  if (choices.length === 0) return 0;

  /** @type {(Instruction | undefined)[]} The blocks that enclose an instruction, outermost first. */
  const open = [];
  let changed = 0;
  for (const [i, instruction] of instructions.entries()) {
    const { code, numbers } = instruction;
    if (code === op.block || code === op.loop || code === op.if) open.push(instruction);
    if (code === op.end) open.pop();
    if (code !== op.br || open[open.length - 1 - Number(numbers[0])] !== instructions[loop]) continue;

    const [constant, set] = instructions.slice(i - 2, i);
    if (constant?.code !== op.i32Const || set?.code !== op.localSet || set.numbers[0] !== 0) continue;
    const negative = Number(body.bytes[constant.end - 1]) & signBit;
    const place = negative ? -1 : open.lastIndexOf(choices[Number(constant.numbers[0])]);
    if (place < 0) continue; // It goes backwards, or past the table.

    overwrite(body.bytes.subarray(instruction.at, instruction.end), open.length - 1 - place);
    changed++;
  }
  return changed;
}

/**
 * Writes a number in LEB128 over one that is no smaller, padded to the same length.
 *
 * @param {Uint8Array} bytes
 * @param {number} number
 */
function overwrite(bytes, number) {
  for (const i of bytes.keys()) {
    const more = i < bytes.length - 1 ? 0x80 : 0;
    bytes[i] = ((number >> (7 * i)) & 0x7f) | more;
  }
}

/**
 * Rewrites a module in place, and returns how many jumps it made direct.
 *
 * @param {Uint8Array} bytes
 */
export function makeJumpsDirect(bytes) {
  if (!header.every((byte, i) => bytes[i] === byte)) throw new TypeError("it is no WebAssembly module");

  const module = new Reader(bytes.subarray(header.length));
  let changed = 0;
  while (!module.done) {
    const id = module.byte();
    const section = module.part();
    if (id !== codeSection) continue;
    for (let functions = section.number(); functions > 0; functions--) changed += rewriteFunction(section.part());
  }
  return changed;
}

/**
 * Does the same to a file.
 *
 * @param {string} file
 */
export function rewriteFile(file) {
  const bytes = readFileSync(file);
  const changed = makeJumpsDirect(bytes);
  writeFileSync(file, bytes);
  return changed;
}

/** @param {string[]} files */
function main([file, ...others]) {
  if (!file || others.length > 0) {
    console.error("usage: node jumps.js PROGRAM.wasm");
    process.exit(2);
  }

  try {
    console.log(`${rewriteFile(file)} jumps were made direct`);
  } catch (error) {
    console.error(`${file}: ${error instanceof Error ? error.message : String(error)}`);
    process.exit(1);
  }
}

const [, script, ...files] = process.argv;
if (script && realpathSync(script) === import.meta.filename) main(files);
