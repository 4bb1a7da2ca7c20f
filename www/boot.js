// Starts the page's module, or says why it cannot. Old browsers must be able to parse this file.
(() => {
  // The smallest module with a vector in it: one function type that takes a v128.
  const SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);
  const splash = () => document.getElementById("splash");

  /** @param {string} text */
  function say(text) {
    const line = document.getElementById("splash-text");
    if (line) line.textContent = text;
  }

  /** @param {string} message */
  function fail(message) {
    say(message);
    document.documentElement.dataset.failed = "";
    splash()?.removeAttribute("hidden");
  }

  /**
   * The single file holds the site's files gzipped.
   * @param {string} base64
   * @param {string} file
   */
  function unpack(base64, file) {
    if (typeof DecompressionStream !== "function") {
      throw new Error("this file needs Chrome 91, Firefox 113 or Safari 16.4");
    }
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const headers = { "Content-Type": file.endsWith(".wasm") ? "application/wasm" : "text/plain" };
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")), { headers });
  }

  /** @param {string} name */
  async function asset(name) {
    const file = name.replace(/^\.\/|\?.*/g, "");
    const packed = document.querySelector(`script[data-asset="${file}"]`)?.textContent;
    if (packed) return unpack(packed, file);
    const response = await fetch(name);
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${file}`);
    return response;
  }

  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {string | undefined} */
  let chosenTheme;

  /** @param {string} [choice] */
  function applyTheme(choice) {
    chosenTheme = choice === "light" || choice === "dark" ? choice : undefined;
    document.documentElement.dataset.theme = chosenTheme || (prefersDark.matches ? "dark" : "light");
    dispatchEvent(new Event("oddsmith-theme"));
  }

  function savedTheme() {
    try {
      return localStorage.getItem("oddsmith.theme") || undefined;
    } catch (_) {
      return undefined;
    }
  }

  async function start() {
    if (typeof WebAssembly !== "object") {
      throw new Error("this browser has no WebAssembly, or it is switched off");
    }
    if (!WebAssembly.validate(SIMD)) {
      throw new Error(
        "this browser lacks WebAssembly SIMD, which came with Chrome 91, Firefox 89 and Safari 16.4",
      );
    }
    if (typeof wasm_bindgen === "undefined") throw new Error("its script did not load");
    const wasm = document.getElementById("page-module")?.dataset.wasm || "";
    await wasm_bindgen({ module_or_path: await asset(wasm) });
    splash()?.setAttribute("hidden", "");
  }

  window.oddsmithHost = /** @type {Host} */ ({ asset, fail, applyTheme, seen: Promise.resolve() });
  const view = new URLSearchParams(location.hash.replace(/&amp;/g, "&"));
  const embed = view.get("embed");
  if (embed) document.documentElement.dataset.embed = embed;
  applyTheme(embed ? view.get("theme") || undefined : savedTheme());
  prefersDark.addEventListener?.("change", () => applyTheme(chosenTheme));
  addEventListener("DOMContentLoaded", () => {
    say("Loading the calculator…");
    start().catch((error) => fail(`The calculator could not start: ${error.message}.`));
  });
})();
