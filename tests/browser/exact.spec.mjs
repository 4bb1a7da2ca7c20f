import { readFileSync } from "node:fs";
import { expect, test } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";

const GAMBLER = readFileSync(new URL("../rust/battle/known/gambler.toml", import.meta.url), "utf8");

async function typeTheGambler(party) {
  await party.section("Text");
  await party.field("The scenario as text").fill(GAMBLER);
  await expect(party.verdict).toHaveText("Knight wins 54.3% of battles");
  await party.settles();
}

test("a small fight has exact odds beside its simulation, and a large one says that it has none", async ({
  page,
  party,
}) => {
  await expect(page.locator("#view")).toContainText("Simulated only: the fight has too many positions.");
  await typeTheGambler(party);
  await expect(page.locator(".verdict .tag")).toHaveText("exact");
  await expect(page.getByRole("row", { name: /^Wins exact/ })).toContainText(/45\.7%\s*54\.3%/);
  await expect(page.getByRole("row", { name: /^Wins simulated/ })).toContainText("±");
  await expect(page.locator("#view")).not.toContainText("Simulated only");
});

test("Play's hint is exact in a small fight, marks its choice, and goes with the next move", async ({
  page,
  party,
}) => {
  await typeTheGambler(party);
  const play = await party.view("Play");
  await play.press("Play as Duelist", "Got it", /^Hint$/);
  await expect(page.locator(".given-hint")).toContainText(/Hint: \w+ on Knight\. .* you win 69\.6%\..*exact/);
  await expectSound(page, "#view");
  await page.locator(".hinted").click();
  await page.locator(".aim", { hasText: "Hint" }).click();
  await expect(page.locator(".given-hint, .hinted")).toHaveCount(0);
});

test("Replay shows a battle under best play, and its link opens on that", async ({
  page,
  site,
  openParty,
  followLink,
}) => {
  // Best play does not lunge in every battle, so the seed is fixed.
  const party = await openParty(`${site}#party?preset=dragon&runs=200&seed=1`);
  await typeTheGambler(party);
  const replay = await party.view("Replay");
  await replay.enter({ "Played by": "Best play for Duelist" });
  await replay.press("Lost");
  await expect(replay.scope).toContainText(
    "With best play Duelist wins 69.6%, against 45.7% by its tactics.",
  );
  await expect(page.locator(".frames")).not.toHaveClass(/stale/);
  await page.getByRole("slider").press("End");
  await expect(page.locator(".log")).toContainText("Lunge");
  await expectSound(page, "#view");
  const { link, elsewhere } = await followLink(party);
  expect(link).toContain("view=replay-best-lost");
  await expect(elsewhere.scope.locator(".played-by")).toContainText("With best play Duelist wins 69.6%");
});

test("the search for a large fight's best play can be stopped, and Replay shows its best so far", async ({
  page,
  site,
  openParty,
}) => {
  await openParty(`${site}#party?preset=dragon&runs=200&view=replay-best-won`);
  const status = page.locator(".played-by");
  await expect(status).toContainText(/Searching\. The best play so far wins [3-6]\d/, { timeout: 60_000 });
  await status.getByRole("button", { name: "Stop" }).click();
  await expect(status).toContainText(/With the best play that was found Party wins [3-6]\d/);
  await page.getByRole("slider").press("End");
  await expect(page.locator(".telling")).toHaveText("Party wins.");
});
