import { Party } from "../support/party.mjs";
import { filesOf, largeProject, sampleProject } from "../support/project.mjs";
import { median, open, openEngine, print, repeat } from "./bench.mjs";
import * as probes from "./probes.mjs";

/** The real engine's battles a second without display: as it is, and with its look-ups cached. */
const REAL_ENGINE = [170, 2600];

/** In the page: the seconds from the next event of a type until each selector first matches. */
function watchFrom([type, ...selectors]) {
  window.watched = new Promise((resolve) => {
    const times = [];
    const watch = (start) => {
      const watcher = new MutationObserver(() => {
        while (selectors[times.length] && document.querySelector(selectors[times.length])) {
          times.push((performance.now() - start) / 1000);
        }
        if (times.length < selectors.length) return;
        watcher.disconnect();
        resolve(times);
      });
      watcher.observe(document.body, { subtree: true, attributes: true, childList: true });
    };
    addEventListener(type, () => watch(performance.now()), { capture: true, once: true });
  });
}

/** Gives the page with the project's dialog open, and the seconds that its import took. */
async function read(project) {
  const { page } = await open(2);
  await page.getByRole("link", { name: "Party" }).click();
  const party = new Party(page);
  await party.settles();
  await party.start("RPG Maker project");
  await page.evaluate(watchFrom, ["change", ".project .primary"]);
  await party.field("Choose files or a zip…").setInputFiles(filesOf(project));
  return { page, party, seconds: (await page.evaluate("watched"))[0] };
}

async function typing(page, party) {
  await party.view("Odds");
  await party.settles();
  await party.field("Bog Tea").focus();
  await page.evaluate(probes.watchTasks);
  for (let stroke = 0; stroke < 16; stroke++) {
    await page.keyboard.press(stroke % 2 ? "Backspace" : "1");
    await page.waitForTimeout(stroke % 4 === 3 ? 1500 : 120);
  }
  const { longest, overlong } = await page.evaluate("watchedTasks()");
  return `${overlong} tasks over 50 ms; longest pause ${longest.toFixed(0)} ms`;
}

async function wholeGame() {
  let [pauses, known] = [];
  const runs = await repeat(async (time) => {
    const { page, party, seconds } = await read(largeProject());
    await page.evaluate(watchFrom, ["click", ".whole-game", ".heat"]);
    await party.press("Import");
    const times = [seconds, ...(await page.evaluate("watched"))];
    if (time === 0) {
      await page.waitForTimeout(10_000 - 1000 * times[2]);
      known = (await page.locator(".heat-firsts").textContent())
        .split("\n")
        .filter((it) => /\d/.test(it)).length;
      pauses = await typing(page, party);
    }
    await page.close();
    return times;
  }, 3);
  const seconds = (stage) => `${median(runs.map((times) => times[stage])).toFixed(1)} s`;
  print("A project of 300 enemies, 300 troops and 500 skills: imported", seconds(0), "2 s");
  print("The same, from the click on Import: its form", seconds(1));
  print("The same: the map’s first colours, two workers", seconds(2), "10 s");
  print("The same: troops with an estimate of their first level after 10 s", `${known} of 300`);
  print("The same: typing in the form", pauses, "none");
}

async function bossTroop() {
  const { page, party } = await read(sampleProject());
  await party.enter({ "The party plays": "As Auto Battle does" });
  await party.press("Import");
  const scenario = `${await party.text()}\n[fight]\nencounter = "the_drowned_miller"\nlevel = 34\n`;
  await page.close();
  const engine = await openEngine();
  const battle = { scenario, runs: 10_000 };
  const time = async () => (await engine.worker.evaluate(probes.timeJob, { battle })).seconds;
  const rate = battle.runs / median(await repeat(time));
  const ratios = REAL_ENGINE.map((real) => `${(rate / real).toFixed(1)}×`).join(" and ");
  print("The sample’s boss troop: one thread", `${Math.round(rate)} battles/s, ${ratios} the real engine`);
  await engine.page.close();
}

export async function rpgMaker() {
  await wholeGame();
  await bossTroop();
}
