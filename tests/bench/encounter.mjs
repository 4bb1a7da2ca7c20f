import { Party } from "../support/party.mjs";
import { median, open, print, repeat, server } from "./bench.mjs";
import * as probes from "./probes.mjs";

/** Enough for ±1 point at even odds, where the interval is widest. */
const BATTLES = 9604;

export async function encounter() {
  const { page } = await open(2);
  await page.goto(`${server.url}#party`);
  const party = new Party(page);
  await party.start("d20 encounter");
  await party.press("Paladin");
  await party.enter({ Level: "5" });
  for (const name of ["orc", "orc", "orc", "orc", "bugbear", "mage"]) {
    await party.field("Add a monster").fill(name);
    await party.field("Add a monster").press("Enter");
  }
  const scenario = await party.text();
  await page.goto(`${server.url}#party?${new URLSearchParams({ scenario, runs: BATTLES })}`);
  await page.getByText("9,604").first().waitFor({ state: "attached" });
  await party.settles();
  const seconds = median(await repeat(() => page.evaluate(probes.timeRun)));
  print("Five characters against eight monsters, two workers: ±1 point", `${seconds.toFixed(2)} s`, "1 s");
  await page.close();
}
