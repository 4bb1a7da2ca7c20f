import { readFile } from "node:fs/promises";
import { median, millions, open, openEngine, print, repeat } from "./bench.mjs";
import * as probes from "./probes.mjs";

const known = JSON.parse(await readFile(new URL("../rust/duel/known/games.json", import.meta.url), "utf8"));

function classic({ a, b, crit, crit_multiplier }) {
  const [first, second] = [a, b].map((stats) => {
    const [attack, defense, speed, hp] = stats.split("/").map(Number);
    return { attack, defense, speed, hp };
  });
  return { a: first, b: second, rules: { crit, crit_multiplier } };
}

async function typing(game, hp) {
  const { page, duel } = await open(2);
  await duel.field("Game").selectOption(game);
  await duel.field("Simulations").fill("1e10");
  const times = await repeat((time) => page.evaluate(probes.timeKeystroke, String((hp * (1 + time)) / 4)), 9);
  print(
    `Exact odds, \`${game}\`: keystroke to figures`,
    `${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)}`,
  );
  await page.close();
}

export async function games() {
  const { page, worker } = await openEngine();
  const solve = async (duel) => median(await worker.evaluate(probes.timeSolves, JSON.stringify({ duel })));
  const cases = known.cases.map(({ game, a, b }) => ({ game, a, b, rules: { round_limit: 300 } }));
  cases.push(...known.criticals.map(classic));
  const times = await repeat((at) => solve(cases[at]), cases.length);
  print(
    `Exact odds, the ${cases.length} known cases of games and critical hits`,
    `${median(times).toFixed(1)} ms, slowest ${Math.max(...times).toFixed(1)}`,
    "10 ms",
  );
  const giant = { hp: 9999, attack: 300, defense: 250, crit: 4 };
  const large = await solve({ game: "rpg-maker", a: giant, b: giant });
  print("Exact odds, `rpg-maker` with 9,999 HP", `${large.toFixed(1)} ms`, "200 ms");
  for (const game of new Set(known.cases.map((it) => it.game))) {
    const runs = 3e5;
    const time = async () => (await worker.evaluate(probes.timeJob, { duel: { game, runs } })).seconds;
    print(`\`${game}\`: one thread`, millions(runs / median(await repeat(time))));
  }
  await page.close();
  await typing("pokemon", 183);
  await typing("rpg-maker", 540);
}
