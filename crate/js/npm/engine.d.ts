// `cargo xtask dist` writes engine.js: wasm-bindgen's glue, and the module as base64.

export const moduleBase64: string;

export const glue: {
  (options: { module_or_path: Uint8Array }): Promise<unknown>;
  preset(name: string): string;
  simulationIn(scenario: string): string;
  Calculation: new (
    request: string,
  ) => { step(): boolean; progress(): string; reply(): string; free(): void };
};
