import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { clipboard, expect, oddsmith, test } from "../support/fixtures.mjs";
import { ROOT } from "../support/server.mjs";

const SEED = ["--seed", "8", "--runs", "5M"];

/** Calls `harm(worker)` in place of sending the n-th task, for each n that `when` picks. */
function sabotage(page, when, harm) {
  return page.addInitScript(`{
    const post = Worker.prototype.postMessage;
    let tasks = 0;
    Worker.prototype.postMessage = function (message) {
      if (window.armed && message instanceof Uint8Array && (${when})(++tasks)) {
        window.harmed = true;
        (${harm})(this, post);
      } else post.call(this, message);
    };
  }`);
}

async function runArmed(page, duel) {
  await duel.set({ Seed: "8", Simulations: "5M" });
  await duel.calculate();
  await page.evaluate("window.armed = true");
  await duel.button("Calculate Battle").click();
}

async function expectRightTotals(duel) {
  await duel.reaches("done");
  const [, a, b] = oddsmith("duel", ...SEED).match(/Wins, simulated +(\S+ \S+) +(\S+ \S+)/);
  await expect(duel.row("Wins simulated")).toHaveText([a, b]);
  await expect(duel.run).toContainText("5,000,000 battles");
}

const crash = (worker, post) => post.call(worker, new Uint8Array([255]));

for (const [how, harm] of [
  ["crashes", crash],
  ["is killed without a word", (worker) => worker.terminate()],
]) {
  test(`a worker that ${how} is replaced, and the totals are right`, async ({ page, open }) => {
    await sabotage(page, (task) => task === 8, harm);
    const duel = await open();
    await runArmed(page, duel);
    await expectRightTotals(duel);
    expect(await page.evaluate("window.harmed")).toBe(true);
  });
}

test("workers that keep dying end the run with an error, and the next run works", async ({ page, open }) => {
  await sabotage(page, (task) => task > 4, crash);
  const duel = await open();
  await runArmed(page, duel);
  await expect(page.getByRole("alert")).toContainText("The simulation failed");
  await page.evaluate("window.armed = false");
  await duel.button("Calculate Battle").click();
  await expectRightTotals(duel);
});

test("where workers are denied, the page does the work", async ({ page, open }) => {
  await page.addInitScript(
    "window.Worker = function () { throw new DOMException('denied', 'SecurityError'); }",
  );
  const duel = await open();
  await runArmed(page, duel);
  await expectRightTotals(duel);
  expect(page.workers()).toEqual([]);
});

for (const [cause, prepare, words] of [
  ["is missing", (page) => page.route(/duel.*\.wasm/, (route) => route.fulfill({ status: 404 })), /404/],
  [
    "is damaged",
    (page) => page.route(/duel.*\.wasm/, (route) => route.fulfill({ body: "junk" })),
    /magic word/,
  ],
  ["is switched off", (page) => page.addInitScript("delete window.WebAssembly"), /no WebAssembly/],
  ["lacks SIMD", (page) => page.addInitScript("WebAssembly.validate = () => false"), /Safari 16\.4/],
]) {
  test(`the page says why when WebAssembly ${cause}`, async ({ page, site }) => {
    await prepare(page);
    await page.goto(site);
    await expect(page.getByText("The calculator could not start")).toHaveText(words);
  });
}

/** Makes a test of the browser's features fail for what has `part` in it. */
const deny = (test, part) =>
  `{ const real = ${test}; ${test} = (...asked) => !String(asked).includes("${part}") && real(...asked); }`;

for (const [feature, script] of [
  ["WebAssembly SIMD", deny("WebAssembly.validate", 0x7b)],
  ["WebAssembly reference types", deny("WebAssembly.validate", 0x6f)],
  ["compression streams", "delete window.DecompressionStream"],
  ["CSS :has()", deny("CSS.supports", ":has(")],
  ["CSS container queries", deny("CSS.supports", "container-type")],
  ["CSS color-mix()", deny("CSS.supports", "color-mix(")],
]) {
  test(`a browser without ${feature} is told the versions that the README names`, async ({ page, site }) => {
    const readme = await readFile(join(ROOT, "README.md"), "utf8");
    const [versions] = readme.match(/Chrome \d+, Firefox \d+ or Safari [\d.]*\d/);
    await page.addInitScript(script);
    await page.goto(site);
    await expect(page.getByRole("status")).toHaveText(
      `The calculator could not start: this browser lacks ${feature}. Use at least ${versions}.`,
    );
  });
}

test("the script that says so has no syntax that would stop an old browser first", async () => {
  expect(await readFile(join(ROOT, "www/boot.js"), "utf8")).not.toMatch(/\w\)?\?\.|\?\?|\|\|=|&&=|catch \{/);
});

test("text to copy by hand goes when an edit outdates it", async ({ page, site }) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    document.execCommand = () => false;
  });
  const box = page.getByLabel("copy it from here");
  for (const [tab, button, label, text, copied] of [
    ["duel", "Copy Results", "HP", "250", /HP 250/],
    ["duel", "Copy Link", "HP", "260", /\/260&/],
    ["party", "Copy Link", "Name of side A", "Rebels", /#party/],
    ["types", "Copy Results", "Basic against Basic", "2", /1\.90 weaknesses/],
    ["luck", "Copy Results", "Tries", "31", /31 tries/],
  ]) {
    await page.goto("about:blank");
    await page.goto(`${site}#${tab}`);
    const copy = page.getByRole("button", { name: button });
    await copy.click();
    await expect(box).toBeFocused();
    await page.getByLabel(label, { exact: true }).first().fill(text);
    await expect(box, tab).toHaveCount(0);
    await copy.click();
    await expect(box).toHaveValue(copied);
  }
});

test("without the clipboard API it copies the old way, then shows the text", async ({ page, open }) => {
  const duel = await open();
  await page.evaluate("navigator.clipboard.writeText = () => Promise.reject(new Error('denied')); 0");
  await duel.button("Copy Results").click();
  await expect(page.getByText("Copied", { exact: true })).toBeVisible();
  expect(await clipboard(page)).toContain("Guardian wins 80.4%");
  await page.evaluate("document.execCommand = () => false; 0");
  await duel.button("Copy Results").click();
  await expect(page.getByLabel("copy it from here")).toBeFocused();
  await expect(page.getByLabel("copy it from here")).toHaveValue(/Guardian wins 80\.4%/);
  const unselected = (it) => it.value.length - (it.selectionEnd - it.selectionStart);
  expect(await page.getByLabel("copy it from here").evaluate(unselected)).toBe(0);
});

test("without storage the calculator works all the same", async ({ page, open }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  const duel = await open();
  await duel.field("HP", "A").fill("500");
  await expect(duel.verdict).toContainText("Warrior wins");
});
