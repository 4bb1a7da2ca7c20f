import { manyBosses } from "../support/dungeon.mjs";
import { Party } from "../support/party.mjs";
import { median, open, print, repeat, server } from "./bench.mjs";
import * as probes from "./probes.mjs";

/** In the page: the seconds from a click on the view's tab until the map has colour, is rough all over, and is done. */
function timeMap() {
  const [start, times] = [performance.now(), {}];
  document.querySelector("#view-difficulty").click();
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      const seconds = (performance.now() - start) / 1000;
      if (document.querySelector(".heat")) times.first ??= seconds;
      if (document.querySelector('.heat[aria-busy="false"]')) times.rough ??= seconds;
      if (!document.querySelector(".difficulty .run[data-state=done]") || !times.rough) return;
      watcher.disconnect();
      resolve({ ...times, done: seconds });
    });
    watcher.observe(document.body, { subtree: true, attributes: true, childList: true });
  });
}

async function openWith(scenario, levels, seed) {
  const { page } = await open(2);
  const fields = new URLSearchParams({
    scenario,
    runs: 100,
    seed,
    "difficulty.levels": levels,
    view: "odds",
  });
  await page.goto(`${server.url}#party?${fields}`);
  await new Party(page).settles();
  return page;
}

export async function difficulty() {
  const scenario = manyBosses(30);
  const runs = await repeat(async (seed) => {
    const page = await openWith(scenario, "1..20", seed);
    const times = await page.evaluate(timeMap);
    await page.close();
    return times;
  });
  const seconds = (stage) => `${median(runs.map((times) => times[stage])).toFixed(1)} s`;
  print("Difficulty of 30 bosses over 20 levels, two workers: first colours", seconds("first"));
  print("The same: a rough figure in every cell", seconds("rough"), "2 s");
  print("The same: done, to ±3 points", seconds("done"), "15 s");

  const page = await openWith(manyBosses(300), "1..99", 0);
  await page.evaluate(probes.watchTasks);
  await page.locator("#view-difficulty").click();
  await page.waitForTimeout(10_000);
  const { longest, overlong } = await page.evaluate("watchedTasks()");
  const pauses = `${overlong} tasks over 50 ms; longest pause ${longest.toFixed(0)} ms`;
  print("Difficulty of 300 bosses over 99 levels: its first 10 s", pauses, "none");
  await page.close();
}
