// Packs the whole site into one HTML file. The page does it for a blogger, and `cargo xtask dist`
// runs the same code in Node. This script is itself inside that file, so it spells out no tag that
// it looks for, and no closing script tag.
(() => {
  const MODULE_TAG = /<meta id="page-module" data-glue="[\w.-]+"[^>]*>/;
  const closing = (/** @type {string} */ tag) => `</${tag}>`;

  /** @param {Response} file */
  async function gzipBase64(file) {
    const zipped = (await file.blob()).stream().pipeThrough(new CompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }

  oddsmithHost.singleFile = async (fragment) => {
    const html = await (await oddsmithHost.asset("index.html")).text();
    if (!MODULE_TAG.test(html)) throw new Error("index.html is not Oddsmith's");

    // The site's own files go along unchanged, so that the one file can pack itself again.
    const names = ["index.html", ...oddsmithHost.moduleFiles("full"), ...oddsmithHost.libraryFiles()];
    const assets = names.map(async (name) => {
      const packed = await gzipBase64(await oddsmithHost.asset(name));
      return `<script type="application/gzip" data-asset="${name.split("?")[0]}">${packed}${closing("script")}\n`;
    });
    // A fragment has no character that could end an attribute.
    const link = ` data-link="${fragment.replaceAll("&", "&amp;")}">`;
    const page = html.replace(MODULE_TAG, (tag) => tag.replace(/>$/, () => link));
    const end = page.lastIndexOf(closing("body"));
    return page.slice(0, end) + (await Promise.all(assets)).join("") + page.slice(end);
  };
})();
