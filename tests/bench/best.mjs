import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Party } from "../support/party.mjs";
import { ROOT } from "../support/server.mjs";
import { median, open, print, repeat, server } from "./bench.mjs";

/** In the page: the seconds from a click on the view's tab until each stage, up to `last`, and the widest margin then. */
function timeView(last) {
  const [start, times] = [performance.now(), {}];
  const all = (selector) => [...document.querySelectorAll(`.best ${selector}`)];
  const stages = {
    solved: () => all(".ways li")[3]?.textContent.includes("exact"),
    suggested: () => all(".changes li").length > 0,
    done: () => all(".run[data-state=done]").length > 0 && !all("h2")[0].textContent.startsWith("So far"),
  };
  document.querySelector("#view-best").click();
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      for (const [stage, isReached] of Object.entries(stages)) {
        if (isReached()) times[stage] ??= (performance.now() - start) / 1000;
      }
      if (!times[last] && !times.done) return;
      watcher.disconnect();
      const margins = all(".ways li").map((bar) => Number(/±([\d.]+)/.exec(bar.textContent)?.[1] ?? 0));
      resolve({ ...times, margin: Math.max(...margins) });
    });
    watcher.observe(document.body, { subtree: true, attributes: true, childList: true, characterData: true });
  });
}

async function time(fields, last, times) {
  const runs = await repeat(async (seed) => {
    const { page } = await open(2);
    await page.goto(
      `${server.url}#party?${new URLSearchParams({ ...fields, runs: 100, seed, variants: "no" })}`,
    );
    await new Party(page).settles();
    const measured = await page.evaluate(timeView, last);
    await page.close();
    return measured;
  }, times);
  return (key, decimals = 1) => median(runs.map((run) => run[key] ?? Number.NaN)).toFixed(decimals);
}

export async function best() {
  for (const name of ["healer", "gambler", "two-foes"]) {
    const scenario = await readFile(join(ROOT, `tests/rust/battle/known/${name}.toml`), "utf8");
    const of = await time({ scenario }, "solved");
    print(`Best play of \`${name}\`, two workers: solved exactly`, `${of("solved", 2)} s`, "0.5 s");
  }
  const first = await time({ preset: "dragon" }, "suggested");
  print("`dragon`, two workers: the first suggestion", `${first("suggested")} s`, "3 s");
  for (const preset of ["dragon", "boss"]) {
    const of = await time({ preset }, "done", 1);
    print(`\`${preset}\`, two workers: four bars`, `${of("done")} s, to ±${of("margin")} points`, "60 s, ±3");
  }
}
