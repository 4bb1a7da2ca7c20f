// Starts the page's module, or says why it cannot. Old browsers must be able to parse this file, so
// its syntax is that of 2017, without optional chains.
(() => {
  const OLDEST_BROWSERS = "Chrome 111, Firefox 121 or Safari 16.4";

  /**
   * Whether a module is valid that has only a function type with this parameter.
   * @param {number} type
   */
  const knowsType = (type) =>
    WebAssembly.validate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, type, 0]));

  /**
   * The newest features in use, each beside the first Chrome, Firefox and Safari to have it.
   * @type {[string, () => boolean][]}
   */
  const FEATURES = [
    ["WebAssembly SIMD", () => knowsType(0x7b)], // 91, 89, 16.4
    ["WebAssembly reference types", () => knowsType(0x6f)], // 96, 79, 15
    ["compression streams", () => typeof DecompressionStream === "function"], // 80, 113, 16.4
    ["CSS :has()", () => CSS.supports("selector(:has(*))")], // 105, 121, 15.4
    ["CSS container queries", () => CSS.supports("container-type", "inline-size")], // 105, 110, 16
    ["CSS color-mix()", () => CSS.supports("color", "color-mix(in srgb, red, blue)")], // 111, 113, 16.2
  ];

  /** @param {boolean} isShown */
  function showSplash(isShown) {
    const splash = document.getElementById("splash");
    if (splash) splash.hidden = !isShown;
  }

  /** @param {string} text */
  function say(text) {
    const line = document.getElementById("splash-text");
    if (line) line.textContent = text;
  }

  /** @param {string} message */
  function fail(message) {
    say(message);
    document.documentElement.dataset.failed = "";
    showSplash(true);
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
    const lacking = FEATURES.find(([, isThere]) => !isThere());
    if (lacking) throw new Error(`this browser lacks ${lacking[0]}. Use at least ${OLDEST_BROWSERS}`);
    await oddsmithHost.startPage();
    showSplash(false);
  }

  window.oddsmithHost = /** @type {Host} */ ({ fail, applyTheme, seen: Promise.resolve() });
  const view = new URLSearchParams(location.hash.replace(/&amp;/g, "&"));
  const embed = view.get("embed");
  if (embed) document.documentElement.dataset.embed = embed;
  applyTheme(embed ? view.get("theme") || undefined : savedTheme());
  prefersDark.onchange = () => applyTheme(chosenTheme);
  addEventListener("DOMContentLoaded", () => {
    say("Loading the calculator…");
    start().catch((error) => fail(`The calculator could not start: ${error.message}.`));
  });
})();
