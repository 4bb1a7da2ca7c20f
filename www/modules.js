// Loads the page's two WebAssembly modules. `duel` is small and holds only the Duel tab; `full` holds everything, and
// takes the page over from `duel` when more is needed.
(() => {
  const LOAD_PATIENCE = 60_000;

  /** @type {Promise<void> | undefined} */
  let changing;

  /** @param {string} file */
  const packedCopy = (file) => document.querySelector(`script[data-asset="${file}"]`);

  /**
   * The single file holds the site's files gzipped.
   * @param {string} base64
   */
  function unpack(base64) {
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  }

  oddsmithHost.asset = async (name) => {
    const file = name.replace(/\?.*/, "");
    const packed = packedCopy(file);
    if (packed) return unpack(packed.textContent);
    const response = await fetch(name, { signal: AbortSignal.timeout(LOAD_PATIENCE) });
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${file}`);
    return response;
  };

  const duelFiles = () => document.getElementById("page-module")?.dataset ?? {};

  /**
   * Files other than those of `duel` keep their names from build to build, so its hash gets them past a cache.
   * @param {string} file
   */
  const ofThisBuild = (file) => `${file}?${duelFiles().wasm?.match(/-(\w+)_bg/)?.[1]}`;

  oddsmithHost.moduleFiles = (name) => {
    const { glue = "", wasm = "" } = duelFiles();
    return name === "duel" ? [glue, wasm] : [ofThisBuild("full.js"), ofThisBuild("full_bg.wasm")];
  };

  oddsmithHost.libraryFiles = () => ["rules.toml", "monsters.jsonl"].map(ofThisBuild);

  oddsmithHost.libraryTexts = () =>
    Promise.all(oddsmithHost.libraryFiles().map(async (name) => (await oddsmithHost.asset(name)).text()));

  /**
   * @param {ModuleName} name
   * @returns {Promise<PageModule>}
   */
  async function load(name) {
    const [glueFile, wasmFile] = oddsmithHost.moduleFiles(name);
    const [glue, bytes] = await Promise.all([
      oddsmithHost.asset(glueFile).then((file) => file.text()),
      oddsmithHost.asset(wasmFile).then((file) => file.arrayBuffer()),
    ]);
    const compiled = await WebAssembly.compile(bytes);
    // Both modules' glue declares the same name, so each runs in a scope of its own.
    const script = document.createElement("script");
    script.textContent = `(() => {${glue}\nwindow.oddsmithGlue = wasm_bindgen;})();`;
    window.oddsmithGlue = undefined;
    document.head.append(script);
    const exports = /** @type {Glue | undefined} */ (window.oddsmithGlue);
    if (!exports) throw new Error("its script did not run");
    await exports({ module_or_path: compiled });
    return { glue, compiled, exports };
  }

  /** A guess that saves a download. If it is wrong, `duel` asks for `full` itself. */
  const addressNeedsFull = () => /^#(party|types|luck|planner)|[?&]if\./.test(location.hash);

  async function loadFirst() {
    if (packedCopy("full.js")) return load("full");
    return addressNeedsFull() ? load("full").catch(() => load("duel")) : load("duel");
  }

  oddsmithHost.startPage = async () => {
    oddsmithHost.module = await loadFirst();
    oddsmithHost.module.exports.mount();
  };

  /** What a dialog holds cannot be handed over, so the change waits for it to close. */
  async function noDialogIsOpen() {
    const dialog = document.querySelector("dialog[open]");
    if (dialog) await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  }

  async function changeToFull() {
    const [duel, full] = [oddsmithHost.module, await load("full")];
    const [ours, theirs] = [duel.exports.version(), full.exports.version()];
    if (ours !== theirs) throw new Error(`it is version ${theirs} and the page ${ours}; reload the page`);
    await noDialogIsOpen();
    // All in one task, so that the browser never draws the page between the two.
    const restoreView = oddsmithHost.rememberView();
    const handover = duel.exports.unmount();
    oddsmithHost.module = full;
    full.exports.mount(handover);
    await restoreView();
  }

  oddsmithHost.loadFull = () => {
    changing ??= changeToFull().catch((error) => {
      changing = undefined;
      throw error;
    });
    return changing;
  };
})();
