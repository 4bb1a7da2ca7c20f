// Keeps the keyboard's place in a form whose parts come and go.
oddsmithHost.focusSoon = (id) => {
  setTimeout(() => {
    const element = document.getElementById(id);
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
  });
};

oddsmithHost.keepFocusNear = (element) => {
  /** @type {Element[]} */
  const around = [];
  for (let next = element.parentElement; next; next = next.parentElement) around.push(next);
  setTimeout(() => {
    if (element.isConnected || document.activeElement !== document.body) return;
    const controls = around
      .filter((it) => it.isConnected)
      .map((it) => it.querySelector("button, input, select"));
    const nearest = controls.find(Boolean);
    if (nearest instanceof HTMLElement) nearest.focus({ preventScroll: true });
  });
};
