// node single-file.mjs SITE OUTPUT: runs the page's own packer on a built site.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

const [site, output] = process.argv.slice(2);
if (!site || !output) throw new Error("usage: single-file.mjs SITE OUTPUT");

/** @param {string} name */
const asset = async (name) => new Response(await readFile(join(site, name)));

globalThis.oddsmithHost = /** @type {Host} */ ({
  asset,
  moduleFiles: (name) => [`${name}.js`, `${name}_bg.wasm`],
  libraryFiles: () => ["rules.toml", "monsters.jsonl"],
});
await import(new URL("../../www/single-file.js", import.meta.url).href);
await writeFile(output, await oddsmithHost.singleFile(""));
