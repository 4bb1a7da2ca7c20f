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

  /** @param {string} name */
  async function asset(name) {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${name.split("?")[0]}`);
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

  window.oddsmithHost = /** @type {Host} */ ({ asset, fail, applyTheme });
  applyTheme(savedTheme());
  prefersDark.addEventListener?.("change", () => applyTheme(chosenTheme));
  addEventListener("DOMContentLoaded", () => {
    say("Loading the calculator…");
    start().catch((error) => fail(`The calculator could not start: ${error.message}.`));
  });
})();
