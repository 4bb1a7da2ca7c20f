import { oddsmith } from "../support/fixtures.mjs";
import { expect, test } from "../support/party.mjs";

test("a party's replay is the command line's, at the reader's pace", async ({ page, site, openParty }) => {
  const party = await openParty(`${site}#party?preset=boss&runs=300&seed=4`);
  const { log } = JSON.parse(
    oddsmith(..."battle boss --runs 300 --seed 4 --replay loss --json".split(" ")),
  ).replay;
  const [telling, moment] = [page.locator(".telling"), page.locator(".moment")];
  await party.view("Replay");
  await party.press("Lost");
  await expect(moment).toHaveText(`Round 1, step 0 of ${log.length} · Next: Ranger`);

  await party.press("Step forward", "Step forward", "Step back");
  await expect(telling).toHaveText(log[0].text);
  await expect(page.locator(".acting")).toContainText(/Ranger\s*Venom arrows.*stamina4 \/ 8/);
  await expect(page.locator(".actor", { hasText: "Lich King" })).toContainText(/−\d+.*Poison/);

  await party.enter({ Pace: "Very fast" });
  await page.getByRole("slider").fill(String(log.length - 3));
  await party.press("Play");
  await expect(telling).toHaveText("Lich King wins.");
  await expect(party.button("Play")).toBeVisible();
  await expect(page.locator(".stage .a .down")).toHaveCount(4);
  await expect(page.locator(".log p:not(.log-round)")).toHaveText([
    "The battle begins.",
    ...log.map((line) => line.text),
  ]);
});

test("a duel's replay follows the form, and does not move for those who ask for less motion", async ({
  page,
  duel,
}) => {
  await duel.unfold("Replay");
  await duel.button("Won").click();
  await expect(page.locator(".replay")).toContainText("For Warrior.");
  await page.getByRole("slider").press("End");
  await expect(page.locator(".telling")).toHaveText("Warrior wins.");

  const motion = () =>
    page
      .locator(".meter i")
      .first()
      .evaluate((it) => getComputedStyle(it, "::before").transitionDuration);
  expect(await motion()).not.toBe("0s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await motion()).toBe("0s");

  await duel.field("Attack", "A").fill("0");
  await expect(page.locator(".replay")).toContainText("Warrior won no battle of this run.");
});
