/**
 * Instantiates a Go program with its usual imports, such as go.importObject, and poise's.
 * Where the engine cannot run the kernels, the program runs their portable twins.
 *
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports
 * @returns {Promise<WebAssembly.Instance>}
 */
export function instantiate(module: WebAssembly.Module, imports: WebAssembly.Imports): Promise<WebAssembly.Instance>;
