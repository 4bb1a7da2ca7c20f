import { expect } from "@playwright/test";
import { oddsmith } from "../support/fixtures.mjs";
import { Party } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";
import { copied, downloaded, test } from "../support/sharing.mjs";

test("the Luck tab answers, re-rolls, keeps its fields and shares its figures", async ({
  page,
  site,
  blog,
}) => {
  await page.setViewportSize({ width: 360, height: 900 });
  await page.goto(`${site}#luck`);
  const tab = new Party(page);
  await tab.reaches("done");
  const strips = () => page.locator(".strip").evaluateAll((all) => all.map((it) => it.ariaLabel).join());
  const before = await strips();
  await tab.press("Re-roll");
  await expect.poll(strips).not.toBe(before);

  await tab.enter({ "Chance to hit": "50%", Tries: "4", "What happened": "H M M M" });
  await tab.unfold("Random encounters");
  await expect(page.getByRole("region", { name: "Two fights back to back" })).toContainText("Checkerboard");
  await page.reload();
  await expect(page.locator(".verdict h2")).toHaveText(
    "With dice, 3 misses in a row come in 18.8% of runs of 4 tries",
  );
  await expect(page.getByText("so few or fewer come 31.3% of the time")).toBeVisible();
  await tab.reaches("done");
  await expectSound(page);

  const link = await copied(page, tab.button("Copy Link"));
  await tab.press("Share");
  const { bytes } = await downloaded(page, tab.button("Download JSON"));
  expect(JSON.parse(oddsmith("luck", link, "--json"))).toEqual(JSON.parse(bytes));
  await tab.press("Picture…");
  await expect(page.getByRole("dialog").getByRole("img")).toBeVisible();

  const [frame] = await blog.post(
    `<iframe src="${link.replace("format=1", "format=1&embed=editable")}"></iframe>`,
  );
  await frame.field("Tries").fill("3");
  await expect(frame.scope.locator(".verdict h2")).toContainText("12.5% of runs of 3 tries");
  await frame.button("Reset").click();
  await expect(frame.field("Tries")).toHaveValue("4");
  await expect(frame.scope.getByRole("region", { name: "Two fights back to back" })).toBeVisible();
});

test("a deck takes a duel's exact odds away, and one click compares all four", async ({ page, duel }) => {
  await duel.unfold(/^Rules/);
  await duel.field("Luck").selectOption({ label: "Deck" });
  await expect(duel.results.locator(".verdict .tag")).toHaveText("simulated");
  await duel.unfold("Compare luck");
  await expect(page.locator(".lucks").getByRole("row", { name: /^Dice/ })).toContainText("19.6%");
  await expect(page.locator(".lucks").getByRole("row", { name: /^Rising/ })).toContainText("±");
});

test("going back with the cursor in a changed field is harmless", async ({ page, duel }) => {
  await page.getByRole("link", { name: "Luck" }).click();
  await duel.field("Tries").pressSequentially("1");
  await page.goBack();
  await expect(duel.verdict).toHaveText("Guardian wins 80.4% of battles");
});
