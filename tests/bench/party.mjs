import { median, millions, open, print, readBaseline, repeat } from "./bench.mjs";
import * as probes from "./probes.mjs";

/** Runs jobs in one of the page's own workers. */
async function openWorker() {
  const { page } = await open(1);
  const [worker] = page.workers();
  return {
    page,
    worker,
    preset: (name) => worker.evaluate((id) => wasm_bindgen.preset(id), name),
    time: (scenario, runs) => worker.evaluate(probes.timeJob, { battle: { scenario, runs } }),
  };
}

async function presets() {
  const { page, preset, time } = await openWorker();
  const rate = async (name, runs) => runs / (await time(await preset(name), runs)).seconds;
  const call = "simulateDragon(DRAGON_FIGHT, battles)";
  const baseline = { source: await readBaseline("dragon"), call, battles: 1e6 };
  const turns = await repeat(
    async () => [await page.evaluate(probes.timeBaseline, baseline), await rate("dragon", 1e6)],
    9,
  );
  const [script, engine] = [0, 1].map((at) => median(turns.map((turn) => turn[at])));
  print("`dragon`: JavaScript baseline", millions(script));
  print("`dragon`: one thread", `${millions(engine)}, ${(engine / script).toFixed(2)}× the baseline`, "1×");
  for (const name of ["gamble", "boss", "tabletop"]) {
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

async function memory() {
  const { page, worker, preset, time } = await openWorker();
  const sizes = [];
  for (const runs of [1e5, 1e7]) {
    await time(await preset("dragon"), runs);
    sizes.push(((await worker.evaluate(probes.moduleMemory)) / 1e6).toFixed(2));
  }
  print("`dragon`: memory after 10^5 and 10^7 battles", `${sizes.join(" and ")} MB`, "flat");
  await page.close();
}

export async function party() {
  await presets();
  await crowds();
  await memory();
}
