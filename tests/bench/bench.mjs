// What every measurement needs: the browser, the site, and a row of the table.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../support/chromium.mjs";
import { Duel, setCores } from "../support/fixtures.mjs";
import { ROOT, SITE, serve } from "../support/server.mjs";
import * as probes from "./probes.mjs";

const REPEATS = 5;
export const browser = await chromium.launch(chromiumOptions);
export const server = await serve(SITE);

export const readBaseline = (name) => readFile(new URL(`baselines/${name}.mjs`, import.meta.url), "utf8");
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const millions = (rate) => `${(rate / 1e6).toPrecision(3)} million battles/s`;
export const print = (what, measured, target = "") => console.log(`| ${what} | ${measured} | ${target} |`);

export async function repeat(measure, times = REPEATS) {
  const results = [];
  for (let time = 0; time < times; time++) results.push(await measure(time));
  return results;
}

export async function open(cores) {
  const page = await browser.newPage({ locale: "en-US" });
  await setCores(page, cores);
  await page.addInitScript(probes.watchLoading);
  await page.goto(server.url);
  const duel = new Duel(page);
  await duel.reaches("done");
  return { page, duel };
}

/** A worker that runs the npm package's module, which takes whole jobs. It is linked from the page's own build. */
export async function openEngine() {
  const { page } = await open(1);
  const built = (name) => readFile(join(ROOT, "target/npm-module", name));
  const [glue, module] = await Promise.all(["oddsmith-js.js", "oddsmith-js_bg.wasm"].map(built));
  const [worker] = await Promise.all([
    page.waitForEvent("worker"),
    page.evaluate(probes.startWorker, glue.toString()),
  ]);
  await worker.evaluate(probes.loadModule, module.toString("base64"));
  return { page, worker };
}

/** Whole numbers between two, the same on every run. */
export function seeded(seed) {
  let state = 12345 + 7919 * seed;
  return (low, high) => {
    state = (state * 48271) % 2147483647;
    return low + (state % (high - low + 1));
  };
}
