import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { clipboard, oddsmith } from "../support/fixtures.mjs";
import { expect, Party, test } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";
import { ROOT } from "../support/server.mjs";

const HEALER = await readFile(join(ROOT, "tests/rust/battle/known/healer.toml"), "utf8");

function address(site, fields) {
  return `${site}#party?${new URLSearchParams({ runs: 500, seed: 3, view: "best", "best.effort": 0.02, ...fields })}`;
}

function bestOn(page) {
  const view = new Party(page.locator(".best"));
  const fresh = view.scope.locator(".outcome:not(.stale)");
  const [verdict, bars, changes] = ["h2", ".ways li", ".changes li"].map((part) => fresh.locator(part));
  return Object.assign(view, { verdict, bars, changes });
}

test("four bars have the command line's digits, in a link and an embed too", async ({
  browser,
  openParty,
  page,
  site,
}) => {
  await openParty(address(site, { scenario: HEALER.replace("[units.cleric]", '$&\nname = "<b>Cleric"') }));
  const best = bestOn(page);
  await expect(best.verdict).toHaveText("Skill matters: from 5% to 45%");
  await expect(best.bars).toHaveText([
    /^Random play exact 5\.0%/,
    /^Your tactics exact 19\.6%/,
    /^Suggested tactics exact 4/,
    /^Best play exact 45\.2%/,
  ]);
  await expect(best.changes.first()).toContainText(/^<b>Cleric: use Mend when .*\+2\d/);

  await best.press("Share");
  const [download] = await Promise.all([page.waitForEvent("download"), best.press("Download JSON")]);
  await best.press("Copy Link");
  const link = await clipboard(page);
  const shown = JSON.parse(await readFile(await download.path(), "utf8"));
  expect(JSON.parse(oddsmith("best", link, "--json"))).toEqual(shown);
  const elsewhere = await browser.newPage();
  for (const to of [link, link.replace("view=best", "embed=results")]) {
    await elsewhere.goto("about:blank");
    await elsewhere.goto(to);
    await expect(bestOn(elsewhere).verdict).toHaveText(shown.verdict);
  }
});

test("suggestions are kept as a variant, applied and undone, but never applied once stale", async ({
  openParty,
  page,
  site,
}) => {
  const party = await openParty(address(site, { scenario: HEALER }));
  const best = bestOn(page);
  await best.reaches("done");
  await best.press("Keep as a variant");
  await expect(page.getByText("as the variant “Suggested tactics”")).toBeVisible();
  expect(await best.scope.locator(".run").getAttribute("data-state")).toBe("done");

  await best.press("Apply");
  await expect(best.bars.nth(1)).toContainText(/exact 4\d/);
  expect(await party.text()).not.toContain("0.7");
  await party.press("Undo");
  await expect(best.bars.nth(1)).toContainText("19.6%");
  // The finished answer comes back, and is not searched for again.
  expect(await best.verdict.textContent()).not.toContain("So far");

  await best.reaches("done");
  await party.enter({ "The scenario as text": HEALER.replace("hp = 60", "hp = -1") });
  await expect(best.scope.getByText("waits for the mistake")).toBeVisible();
  await expect(best.button("Apply")).toBeDisabled();
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 800 }, colorScheme: "dark" });

  test("a large fight keeps the best so far when it is stopped, and the side can change", async ({
    openParty,
    page,
    site,
  }) => {
    await openParty(address(site, { preset: "dragon", "best.effort": 1 }));
    const best = bestOn(page);
    await expect(best.changes.first()).toContainText("Priest", { timeout: 30_000 });
    await expect(best.verdict).toContainText("So far: Skill matters", { timeout: 30_000 });
    await best.press("Stop");
    await best.reaches("stopped");
    await expect(best.bars.nth(3)).toContainText("at least");
    await expect(best.button("Apply")).toBeEnabled();
    await expectSound(page, ".best");

    await best.enter({ "Best play for": "Dragon", Search: "Quick" });
    await expect(best.scope.getByRole("heading", { name: "Dragon’s chance to win" })).toBeVisible();
    await page.reload();
    await expect(best.field("Best play for").locator(":checked")).toHaveText("Dragon");
  });
});
