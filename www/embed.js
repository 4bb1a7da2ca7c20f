// Optional, for the host page: fits each Oddsmith frame's height to its content.
// The embed dialog pastes this on one line, so every statement ends in a semicolon.
(() => {
  const frames = () => [...document.getElementsByTagName("iframe")].filter((it) => "oddsmith" in it.dataset);
  /** @param {HTMLIFrameElement} frame */
  const greet = (frame) => frame.contentWindow?.postMessage({ oddsmith: "fit" }, "*");
  addEventListener("message", ({ source, origin, data }) => {
    const frame = frames().find((it) => it.contentWindow === source);
    // A sandboxed frame's origin is "null".
    if (!frame || ![new URL(frame.src).origin, "null"].includes(origin)) return;
    if (data?.oddsmith === "hello") greet(frame);
    if (data?.oddsmith === "height" && data.height > 0)
      frame.style.height = `${Math.min(data.height, 5000)}px`;
  });
  frames().forEach(greet);
})();
