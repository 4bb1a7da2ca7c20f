import { Party } from "../support/party.mjs";
import { median, open, openEngine, print, repeat, server } from "./bench.mjs";
import * as probes from "./probes.mjs";

const FIGHTS = 10;

/** A preset, one of its encounters, and the battles in a turn. The last has the shortest fights, of about one round. */
const CASES = [
  ["day", "owlbears", 2e5],
  ["dungeon", "serpent", 2e6],
  ["dungeon", "rats", 5e6],
];

async function openWith(preset, runs, change) {
  const { page } = await open(2);
  const fields = new URLSearchParams({ preset, runs, set: "variants=[]" });
  fields.append("set", "checks=[]");
  fields.append("set", change);
  await page.goto(`${server.url}#party?${fields}`);
  await new Party(page).settles();
  return page;
}

/** The party is made whole after each fight, so that the journey's battles are those of the encounter alone. */
async function againstItsBattles(preset, encounter, battles) {
  const rest = `{ revive = 1, hp = "100%", uses = "all", cure = "all", ${
    preset === "day" ? "slots_1 = 9, slots_2 = 9, slots_3 = 9" : 'mp = "100%"'
  } }`;
  const step = `journey=[{ fight = "${encounter}", times = ${FIGHTS}, rest = ${rest} }]`;
  const alone = await openWith(preset, battles, `fight.encounter=${encounter}`);
  const journey = await openWith(preset, battles / FIGHTS, step);
  const secondsABattle = async (page) => {
    await page.bringToFront();
    const seconds = await page.evaluate(probes.timeRun);
    const [, played] = (await page.locator("#party-results .run").first().innerText()).match(
      /([\d,]+)\sbattles/,
    );
    return seconds / Number(played.replaceAll(",", ""));
  };
  const turns = await repeat(async () => [await secondsABattle(alone), await secondsABattle(journey)], 5);
  const [apart, together] = [0, 1].map((at) => 1e6 * median(turns.map((turn) => turn[at])));
  print(
    `\`${preset}\`, \`${encounter}\`, two workers: a battle alone and on a journey`,
    `${apart.toFixed(2)} and ${together.toFixed(2)} µs, ${(together / apart).toFixed(2)}×`,
    "1.2×",
  );
  await Promise.all([alone.close(), journey.close()]);
}

async function memory() {
  const { page, worker } = await openEngine();
  const scenario = await worker.evaluate(() => wasm_bindgen.preset("dungeon"));
  const sizes = [];
  for (const runs of [1e4, 5e5]) {
    await worker.evaluate(probes.timeJob, { journey: { scenario, runs } });
    sizes.push(((await worker.evaluate(probes.moduleMemory)) / 1e6).toFixed(2));
  }
  print("`dungeon`: memory after 10,000 and 500,000 journeys", `${sizes.join(" and ")} MB`, "flat");
  await page.close();
}

export async function journey() {
  for (const fight of CASES) await againstItsBattles(...fight);
  await memory();
}
