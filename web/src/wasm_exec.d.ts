// The build copies Go's own wasm_exec.js beside this package. It defines one global.
declare global {
  class Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
}

export {};
