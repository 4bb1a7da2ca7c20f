// Measures the shipped page in one Chromium run, and prints a Markdown table.
import { cpus } from "node:os";
import { balance } from "./balance.mjs";
import { browser, median, open, print, repeat, server } from "./bench.mjs";
import { best } from "./best.mjs";
import { difficulty } from "./difficulty.mjs";
import { duel } from "./duel.mjs";
import { encounter } from "./encounter.mjs";
import { games } from "./games.mjs";
import { journey } from "./journey.mjs";
import { editor, party } from "./party.mjs";
import { planner } from "./planner.mjs";
import { rpgMaker } from "./rpg-maker.mjs";
import { tables } from "./tables.mjs";

/** The gzipped kB of the files whose paths match, from a first visit to the end of its simulation. */
async function download(address, paths) {
  const [page, before] = [await browser.newPage(), server.sent.length];
  await page.goto(server.url + address);
  await page.locator('.run[data-state="done"]').waitFor();
  await page.close();
  const files = server.sent.slice(before).filter(({ path }) => paths.test(path));
  return `${Math.round(files.reduce((sum, file) => sum + file.bytes, 0) / 1000)} kB`;
}

async function loading() {
  const visits = await repeat(async () => {
    const { page } = await open(2);
    const marks = await page.evaluate("loadingMarks");
    await page.close();
    return marks;
  });
  print("A duel, worked out and simulated: all that is fetched, gzipped", await download("", /./), "500 kB");
  print("The same in an embed", await download("#duel?a=80/20/50/120&embed=results", /./), "500 kB");
  print("The `full` module, gzipped", await download("#party", /full/), "1,400 kB");
  print("First verdict, from localhost", `${Math.round(median(visits.map((marks) => marks.verdict)))} ms`);
  print("First simulation finished", `${Math.round(median(visits.map((marks) => marks.simulated)))} ms`);
}

console.log(`\nChromium ${browser.version()}, ${cpus().length} cores, ${cpus()[0].model}\n`);
console.log("| What | Measured | Target |\n|---|---|---|");
const wanted = process.argv.slice(2);
for (const part of [
  duel,
  games,
  party,
  editor,
  tables,
  balance,
  journey,
  difficulty,
  encounter,
  best,
  rpgMaker,
  planner,
  loading,
]) {
  if (wanted.length === 0 || wanted.includes(part.name)) await part();
}
await browser.close();
server.close();
