import { Party } from "../support/party.mjs";
import { median, millions, open, openEngine, print, readBaseline, repeat, server } from "./bench.mjs";
import * as probes from "./probes.mjs";

async function openWorker() {
  const { page, worker } = await openEngine();
  return {
    page,
    worker,
    preset: (name) => worker.evaluate((id) => wasm_bindgen.preset(id), name),
    time: (scenario, runs) => worker.evaluate(probes.timeJob, { battle: { scenario, runs } }),
  };
}

/** The presets that have a script written for them: its call, the battles in a turn, and the ratio to reach. */
const RACES = {
  dragon: ["simulateDragon(DRAGON_FIGHT, battles)", 1e6, "1×"],
  tabletop: ["simulateTabletop(TABLETOP_FIGHT, battles)", 3e5, "1×"],
  boss: ["simulateBoss(BOSS_FIGHT, battles)", 1e5, "0.8×"],
};

async function presets() {
  const { page, preset, time } = await openWorker();
  const rate = async (name, runs) => runs / (await time(await preset(name), runs)).seconds;
  for (const [name, [call, battles, target]] of Object.entries(RACES)) {
    const baseline = { source: await readBaseline(name), call, battles };
    await page.goto(`${server.url}#party?preset=${name}&runs=${battles}&set=variants=[]`);
    const title = (await preset(name)).match(/^name = "(.*)"/m)[1];
    await page.getByText(title).first().waitFor();
    await new Party(page).settles();
    const turns = await repeat(
      async () => [
        await page.evaluate(probes.timeBaseline, baseline),
        await rate(name, battles),
        battles / (await page.evaluate(probes.timeRun)),
      ],
      9,
    );
    const [script, engine, onPage] = [0, 1, 2].map((at) => median(turns.map((turn) => turn[at])));
    const against = (ours) => `${millions(ours)}, ${(ours / script).toFixed(2)}× the baseline`;
    print(`\`${name}\`: JavaScript baseline`, millions(script));
    print(`\`${name}\`: one thread`, against(engine), target);
    print(`\`${name}\`: one worker of the page`, against(onPage));
  }
  for (const name of ["gamble", "squads", "adventure"]) {
    print(`\`${name}\`: one thread`, millions(median(await repeat(() => rate(name, 5e4)))));
  }
  await page.close();
}

function brawl(count, order) {
  const unit = { count, hp: 100, attack: 10, speed: 5 };
  return JSON.stringify({
    rules: { order },
    sides: { a: { units: ["red"] }, b: { units: ["blue"] } },
    actions: { attack: { damage: "between(attack, 2 * attack)" } },
    units: { red: unit, blue: unit },
  });
}

async function crowds() {
  const { page, time } = await openWorker();
  for (const order of ["sides", "speed", "gauge"]) {
    const nanoseconds = async (count) => {
      const { simulated, seconds } = await time(brawl(count, order), 4e5 / count);
      return (1e9 * seconds) / (simulated.battles * simulated.actions.attack);
    };
    const turns = await repeat(async () => [await nanoseconds(4), await nanoseconds(32)]);
    const [few, many] = [0, 1].map((at) => median(turns.map((turn) => turn[at])));
    print(
      `A plain attack with 4 and 32 a side, order \`${order}\``,
      `${few.toFixed(0)} and ${many.toFixed(0)} ns, ${(many / few).toFixed(2)}×`,
      "2×",
    );
  }
  await page.close();
}

/** Each condition has close to the 2,000 characters that a formula may have, and reads the target. */
function longTactics() {
  const when = (line) =>
    Array.from({ length: 55 }, (_, at) => `target.hp * ${at + line} > power - hp`).join(" && ");
  const tactics = Array.from({ length: 100 }, (_, line) => ({ use: "attack", when: when(line) }));
  const unit = { count: 32, hp: 100, power: 500, tactics };
  return JSON.stringify({
    sides: { a: { units: ["red"] }, b: { units: ["blue"] } },
    actions: { attack: { damage: "40 + 2d6" } },
    units: { red: unit, blue: unit },
  });
}

async function memory() {
  const { page, worker, preset, time } = await openWorker();
  const sizes = [];
  for (const runs of [1e5, 1e7]) {
    await time(await preset("dragon"), runs);
    sizes.push(((await worker.evaluate(probes.moduleMemory)) / 1e6).toFixed(2));
  }
  print("`dragon`: memory after 10^5 and 10^7 battles", `${sizes.join(" and ")} MB`, "flat");
  await time(longTactics(), 2);
  const peak = (await worker.evaluate(probes.moduleMemory)) / 1e6;
  print("32 a side with 100 long tactics each: memory", `${peak.toFixed(0)} MB`, "bounded");
  await page.close();
}

/** 32 different units a side, with ten variants, and a run that goes on. */
function crowdedFile() {
  const ids = (side) => Array.from({ length: 32 }, (_, at) => `${side}${at}`);
  const heal = { use: "heal", on: "lowest_hp_share", when: "target.hp_share < 0.5" };
  const unit = (id, at) => [
    id,
    { hp: 100 + at, mp: 9, attack: 10, defense: at % 5, speed: at, tactics: [heal, { use: "attack" }] },
  ];
  return JSON.stringify({
    rules: { order: "speed" },
    sides: { a: { units: ids("a") }, b: { units: ids("b") } },
    actions: {
      attack: { damage: "attack + 2d6 - target.defense" },
      heal: { target: "ally", heal: 30, cost: { mp: 3 } },
    },
    units: Object.fromEntries([...ids("a").map(unit), ...ids("b").map(unit)]),
    variants: ids("a")
      .slice(0, 10)
      .map((id) => ({ set: { [`units.${id}.hp`]: 300 } })),
  });
}

export async function editor() {
  const { page } = await open(2);
  await page.getByRole("link", { name: "Party" }).click();
  const party = new Party(page);
  await party
    .field("Open…")
    .setInputFiles({ name: "crowd.json", mimeType: "text/plain", buffer: Buffer.from(crowdedFile()) });
  for (const card of ["A1", "A2", "B1", "B2"]) await party.at(card);
  for (const [where, field] of [
    ["form", (await party.at("A1")).field("HP")],
    ["text", party.field("The scenario as text")],
  ]) {
    if (where === "text") await party.section("Text");
    await field.press(where === "text" ? "Control+End" : "End");
    await page.waitForTimeout(2000);
    await page.evaluate(probes.watchTasks);
    // Each pause lets a run start and report, so that the next keystroke comes in the midst of one.
    for (let stroke = 0; stroke < 16; stroke++) {
      await page.keyboard.press(stroke % 2 ? "Backspace" : where === "text" ? "#" : "1");
      await page.waitForTimeout(stroke % 4 === 3 ? 1500 : 120);
    }
    const { longest, overlong } = await page.evaluate("watchedTasks()");
    const measured = `${overlong} tasks over 50 ms; longest pause ${longest.toFixed(0)} ms`;
    print(`Typing in the ${where}, 32 a side with ten variants running`, measured, "none");
  }
  await page.close();
}

export async function party() {
  await presets();
  await crowds();
  await memory();
}
