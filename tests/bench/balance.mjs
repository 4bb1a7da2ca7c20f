import { Party } from "../support/party.mjs";
import { median, open, openEngine, print, repeat, seeded } from "./bench.mjs";
import * as probes from "./probes.mjs";

/** The same fighters on every run. */
function roster(count, salt) {
  const between = seeded(salt);
  const row = (_, at) =>
    `F${at},${between(20, 100)},${between(10, 80)},${between(1, 100)},${between(50, 300)}`;
  return ["Name,ATK,DEF,SPD,HP", ...Array.from({ length: count }, row)].join("\n");
}

/** In the page: the milliseconds from the first task that goes to a worker until the result is on the page. */
function timeToResult() {
  const post = Worker.prototype.postMessage;
  let started;
  Worker.prototype.postMessage = function (...message) {
    started ??= performance.now();
    post.apply(this, message);
  };
  window.timed = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (!started || !document.querySelector(".what-if .outcome:not(.stale) .run[data-state=done]")) return;
      watcher.disconnect();
      Worker.prototype.postMessage = post;
      resolve(performance.now() - started);
    });
    watcher.observe(document.body, { subtree: true, attributes: true, childList: true });
  });
}

/** Playwright's own `fill` types a long text line by line, which itself holds the page for seconds. */
function pasteInto(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

async function onThePage() {
  const { page, duel } = await open(2);
  await duel.unfold("What if");
  const panel = new Party(page.locator(".what-if"));
  const time = async (change) => {
    await panel.reaches("done");
    await page.evaluate(timeToResult);
    await change();
    return page.evaluate("timed");
  };
  const report = (what, times, target) =>
    print(what, `${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)}`, target);

  await panel.press("Sweep");
  await panel.enter({ "Second number": "Warrior HP (120)" });
  report(
    "A heat map of 100 × 100 duels, two workers",
    await repeat((at) => time(() => panel.field("From").fill(`${41 + at}`))),
    "500 ms",
  );

  await panel.press("Roster");
  const paste = (count, salt) =>
    time(() => panel.field("The fighters, one to a line").evaluate(pasteInto, roster(count, salt)));
  report("A roster of 200, two workers", await repeat((at) => paste(200, at)), "500 ms");
  await page.evaluate(probes.watchTasks);
  const large = await paste(500, 0);
  const { longest } = await page.evaluate("watchedTasks()");
  print(
    "A roster of 500, two workers",
    `${large.toFixed(0)} ms; longest pause ${longest.toFixed(0)} ms`,
    "no freeze",
  );
  await page.close();
}

async function solving() {
  const { page, worker } = await openEngine();
  const scenario = await worker.evaluate(() => wasm_bindgen.preset("dragon"));
  for (const target of [0.5, 0.7]) {
    const question = { solve: { dial: { path: "units.dragon.hp" }, target } };
    const solve = (seed) =>
      worker.evaluate(probes.timeJob, { balance: { fight: { scenario }, question, seed } });
    const runs = (await repeat(solve, 9)).map(
      ({ battles }) => battles / ((1.96 ** 2 * target * (1 - target)) / 0.005 ** 2),
    );
    print(
      `\`dragon\` solved for ${target * 100}% ±0.5, in runs of that precision`,
      `${median(runs).toFixed(1)}, most ${Math.max(...runs).toFixed(1)}`,
      "10",
    );
  }
  await page.close();
}

export async function balance() {
  await onThePage();
  await solving();
}
