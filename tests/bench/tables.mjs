import { Party } from "../support/party.mjs";
import { median, open, print, repeat } from "./bench.mjs";

function units(rows) {
  const stats = [
    "HP",
    "MP",
    "Attack",
    "Defense",
    "Speed",
    ...Array.from({ length: 15 }, (_, at) => `Gift ${at}`),
  ];
  const row = (_, at) => [`Imp ${at}`, ...stats.map((_, stat) => 10 + ((at * 7 + stat) % 90))];
  return [["Name", ...stats], ...Array.from({ length: rows }, row)].map((it) => it.join("\t")).join("\n");
}

/** In the page: milliseconds from a click until the frame after it has been drawn. */
async function timeClick(button) {
  const start = performance.now();
  button.click();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

async function load(rows) {
  const { page } = await open(2);
  await page.getByRole("link", { name: "Party" }).click();
  const party = new Party(page);
  await party.settles();
  await party.press("Spreadsheet…");
  await page.getByLabel("Paste the cells").fill(units(rows));
  await page.getByText(`of ${rows} rows ticked`).waitFor();
  const time = await party.button("Load").evaluate(timeClick);
  await page.getByText(`Added ${rows} units`).waitFor();
  await page.close();
  return time;
}

export async function tables() {
  for (const rows of [50, 125, 250, 500, 990]) {
    const time = median(await repeat(() => load(rows)));
    const each = `${((1000 * time) / (20 * rows)).toFixed(0)} µs a cell`;
    print(
      `Loading ${rows} units of 20 stats, on the page`,
      `${time.toFixed(0)} ms, ${each}`,
      rows === 500 ? "300 ms" : "",
    );
  }
}
