/** Call it before the page loads. */
export const watchMemory = (page) =>
  page.addInitScript(() => {
    window.memories = [];
    for (const name of ["instantiate", "instantiateStreaming"]) {
      const instantiate = WebAssembly[name];
      WebAssembly[name] = async (...input) => {
        const made = await instantiate(...input);
        window.memories.push((made.instance ?? made).exports.memory);
        return made;
      };
    }
  });

/** The bytes of each wasm module. They never shrink, so each is its peak. */
export const wasmMemories = (page) => page.evaluate(() => window.memories.map(({ buffer }) => buffer.byteLength));
