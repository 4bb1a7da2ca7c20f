// What the user has done to the page that no draft holds: open folds, pressed switches, the focus and the scroll. It
// is carried over when one module replaces the other, which builds the same elements anew.
(() => {
  const FOLDS = "details";
  const SWITCHES = "main [aria-pressed], main [aria-expanded]";
  const CONTROLS = "a, button, input, select, summary, textarea";

  /** @param {string} selector */
  const all = (selector) => [...document.querySelectorAll(selector)];

  /** @param {Element} element */
  const nameOf = (element) =>
    element.id || (element.querySelector("summary") ?? element).textContent || element.ariaLabel;

  /** @param {Element} element */
  const isOn = (element) => element.matches("[open], [aria-pressed=true], [aria-expanded=true]");

  /** The module redraws in microtasks, which all run before the browser paints. */
  async function redrawn() {
    for (let turn = 0; turn < 200; turn++) await undefined;
  }

  oddsmithHost.rememberView = () => {
    const [folds, switches] = [FOLDS, SWITCHES].map((kind) => all(kind).filter(isOn).map(nameOf));
    const focused = document.activeElement;
    const selection = focused instanceof HTMLInputElement && [focused.selectionStart, focused.selectionEnd];
    const [left, top] = [scrollX, scrollY];
    // The page would else be short for a moment, and the browser would scroll up.
    document.body.style.minHeight = `${document.body.offsetHeight}px`;

    return async () => {
      await redrawn();
      for (const fold of all(FOLDS).filter((it) => !isOn(it) && folds?.includes(nameOf(it)))) {
        fold.setAttribute("open", "");
        fold.dispatchEvent(new Event("toggle"));
      }
      await redrawn();
      for (const control of all(SWITCHES).filter((it) => !isOn(it) && switches?.includes(nameOf(it)))) {
        if (control instanceof HTMLElement) control.click();
      }
      await redrawn();
      const twin = focused?.matches(CONTROLS) && all(CONTROLS).find((it) => nameOf(it) === nameOf(focused));
      if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
      if (twin instanceof HTMLInputElement && selection && selection[0] !== null)
        twin.setSelectionRange(selection[0] ?? 0, selection[1] ?? 0);
      document.body.style.minHeight = "";
      scrollTo(left, top);
    };
  };
})();
