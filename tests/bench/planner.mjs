import { median, openEngine, print, repeat, seeded } from "./bench.mjs";

const GAMES = 9;

function generatedGame(seed) {
  const between = seeded(seed);
  const materials = Array.from({ length: 40 }, (_, at) => `m${at}`);
  const stage = () => {
    const [drops, count] = [{}, between(2, 6)];
    while (Object.keys(drops).length < count) drops[materials[between(0, 39)]] = between(1, 6);
    return { cost: between(1, 30), drops };
  };
  const goal = Object.fromEntries(materials.map((material) => [material, between(20, 300)]));
  return JSON.stringify({ materials, stages: Array.from({ length: 100 }, stage), upgrades: { goal } });
}

/** In a worker: the seconds and the gap to the bound after each task. */
function timeSteps(request) {
  const [start, steps] = [performance.now(), []];
  const calculation = new wasm_bindgen.Calculation(JSON.stringify(request));
  for (let working = true; working; ) {
    working = calculation.step();
    const { minutes, bound } = JSON.parse(calculation.reply()).best_mix;
    steps.push({ seconds: (performance.now() - start) / 1000, gap: minutes / bound - 1 });
  }
  calculation.free();
  return steps;
}

export async function planner() {
  const { page, worker } = await openEngine();
  const solve = (seed) =>
    worker.evaluate(timeSteps, { planner: { game: generatedGame(seed), upgrades: ["goal"] } });
  const games = await repeat(solve, GAMES);
  const spread = (values, unit) =>
    `${median(values).toFixed(2)}${unit}, worst ${Math.max(...values).toFixed(2)}${unit}`;
  const near = games.map((steps) => steps.find((step) => step.gap <= 0.01)?.seconds ?? Infinity);
  const ends = games.map((steps) => steps.at(-1));
  print("A game of 100 stages and 40 materials: within 1% of its bound after", spread(near, " s"), "2 s");
  print(
    "The same: the search ends after",
    spread(
      ends.map((end) => end.seconds),
      " s",
    ),
  );
  print(
    "The same: the gap at the end",
    `${spread(
      ends.map((end) => 100 * end.gap),
      "%",
    )}; ${ends.filter((end) => end.gap === 0).length} of ${GAMES} proven`,
  );
  await page.close();
}
