import { median, millions, open, openEngine, print, readBaseline, repeat } from "./bench.mjs";
import * as probes from "./probes.mjs";

const baseline = await readBaseline("duel");

function fighter(stats) {
  const [attack, defense, speed, hp] = stats.split("/").map(Number);
  return { attack, defense, speed, hp };
}

/** Battles a second, from the click to the last figure on the page. */
async function rate({ page, duel }, battles) {
  await duel.field("Simulations").fill(String(battles));
  return battles / (await page.evaluate(probes.timeRun));
}

async function simulation(name, a, b, battles, baselineBattles, targets = []) {
  const [one, two] = [await open(1), await open(2)];
  for (const { duel } of [one, two]) {
    await duel.field("Simulations").fill(String(battles));
    await duel.fighter("A", a);
    await duel.fighter("B", b);
  }
  // The three take turns, so that a busy moment of the machine does not favour one.
  const turns = await repeat(async () => [
    await one.page.evaluate(probes.timeBaseline, {
      source: baseline,
      call: `simulateDuel(${JSON.stringify(fighter(a))}, ${JSON.stringify(fighter(b))}, battles)`,
      battles: baselineBattles,
    }),
    await rate(one, battles),
    await rate(two, battles),
  ]);
  const [script, single, pair] = [0, 1, 2].map((at) => median(turns.map((turn) => turn[at])));
  print(`${name}: JavaScript baseline`, millions(script));
  print(
    `${name}: one worker`,
    `${millions(single)}, ${(single / script).toFixed(1)}× the baseline`,
    targets[0],
  );
  print(`${name}: two workers`, `${millions(pair)}, ${(pair / single).toFixed(2)}× one`, targets[1]);
  await Promise.all([one.page.close(), two.page.close()]);
}

async function exact(name, a, b, limit, target) {
  const { page, duel } = await open(2);
  await duel.set({ Simulations: "1e10", "Round limit": limit });
  await duel.fighter("A", a);
  await duel.fighter("B", b);
  const hp = Number(a.split("/")[3]);
  const times = await repeat(
    (time) => page.evaluate(probes.timeKeystroke, String(hp * (1 - (time + 1) / 1000))),
    9,
  );
  const fighters = { a: fighter(a), b: fighter(b), rules: { round_limit: Number(limit) } };
  const engine = await openEngine();
  const solves = await engine.worker.evaluate(probes.timeSolves, JSON.stringify({ duel: fighters }));
  print(`Exact odds, ${name}: the solver`, `${median(solves).toFixed(1)} ms`, target);
  print(
    `Exact odds, ${name}: keystroke to figures`,
    `${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)}`,
  );
  await Promise.all([page.close(), engine.page.close()]);
}

/** The page's longest task during a run of the longest fight there is, whose reports are largest. */
async function smoothness() {
  const { page, duel } = await open(2);
  await duel.set({ Simulations: "3000", "Round limit": "1e6" });
  await duel.fighter("A", "1000/330000/5/102000");
  await duel.fighter("B", "1000/330000/5/102000");
  await duel.calculate();
  const longest = await page.evaluate(probes.longestPause);
  print("Longest pause of the page in a run over 10^6 rounds", `${longest.toFixed(0)} ms`, "50 ms");
  await page.close();
}

async function memory() {
  const opened = await open(1);
  const session = await opened.page.context().newCDPSession(opened.page);
  for (const power of [6, 9]) {
    await rate(opened, 10 ** power);
    await session.send("HeapProfiler.collectGarbage");
    const megabytes = [
      await opened.page.evaluate(probes.moduleMemory),
      await opened.page.workers()[0].evaluate(probes.moduleMemory),
      (await session.send("Runtime.getHeapUsage")).usedSize,
    ].map((bytes) => (bytes / 1e6).toFixed(2));
    print(
      `Memory after 10^${power} battles: page, worker, script heap`,
      `${megabytes.join(", ")} MB`,
      "flat",
    );
  }
  await opened.page.close();
}

export async function duel() {
  await simulation("Default duel", "80/20/50/120", "60/60/60/100", 3e8, 1e7, ["10×", "1.7×"]);
  await simulation("150 hits", "50/40/50/5000", "52/38/49/5000", 3e6, 1e5);
  await simulation("2,000 hits", "50/40/50/67000", "52/38/49/67000", 1.5e5, 1e4);
  await exact("150 hits", "50/40/50/5000", "52/38/49/5000", "10000", "5 ms");
  await exact("2,000 hits", "1000/1000/5/102000", "1000/1000/5/102000", "10000", "1 s");
  await exact("2,000 hits over 10^6 rounds", "1000/330000/5/102000", "1000/330000/5/102000", "1e6", "1 s");
  await smoothness();
  await memory();
}
