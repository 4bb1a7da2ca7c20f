// Packs the whole site into one HTML file. The page does it for a blogger, and `cargo xtask dist`
// runs the same code in Node. This script is itself inside that file, so it spells out no tag that
// it looks for, and no closing script tag.
(() => {
  const MODULE_TAG = /<script id="page-module" defer src="\.\/([\w.-]+)" data-wasm="\.\/([\w.-]+)">/;
  const PRELOAD_TAG = /<link rel="preload" href="\.\/[\w.-]+"[^>]*>/;
  const closing = (/** @type {string} */ tag) => `</${tag}>`;

  /** @param {Response} file */
  async function gzipBase64(file) {
    const zipped = (await file.blob()).stream().pipeThrough(new CompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }

  oddsmithHost.singleFile = async (fragment) => {
    const html = await (await oddsmithHost.asset("index.html")).text();
    const [tag, glueName, wasmName] = html.match(MODULE_TAG) ?? [];
    if (!tag || !glueName || !wasmName) throw new Error("index.html is not Oddsmith's");
    const glue = await (await oddsmithHost.asset(glueName)).text();

    // The site's own files go along unchanged, so that the one file can pack itself again.
    const names = ["index.html", glueName, wasmName, ...oddsmithHost.workerFiles(wasmName)];
    const assets = names.map(async (name) => {
      const packed = await gzipBase64(await oddsmithHost.asset(name));
      return `<script type="application/gzip" data-asset="${name.split("?")[0]}">${packed}${closing("script")}\n`;
    });
    // A fragment has no character that could end an attribute.
    const module = `<script id="page-module" data-wasm="./${wasmName}" data-link="${fragment.replaceAll("&", "&amp;")}">`;
    const page = html.replace(PRELOAD_TAG, "").replace(tag, () => module + glue);
    const end = page.lastIndexOf(closing("body"));
    return page.slice(0, end) + (await Promise.all(assets)).join("") + page.slice(end);
  };
})();
