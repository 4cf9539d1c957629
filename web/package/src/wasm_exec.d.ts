// The build copies Go's own wasm_exec.js beside this package. It defines one global.
declare global {
  class Go {
    argv: string[];
    env: Record<string, string | undefined>;
    exit: (code: number) => void;
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
}

export {};
