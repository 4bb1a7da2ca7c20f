import { oddsmith } from "../support/fixtures.mjs";
import { expect, Party, test } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";
import { copied } from "../support/sharing.mjs";
import { openWhatIf } from "../support/tabs.mjs";

async function whatIf(page) {
  await openWhatIf(page);
  const panel = new Party(page.locator(".what-if"));
  return Object.assign(panel, { verdict: panel.scope.locator(".outcome:not(.stale) .verdict h2") });
}

test("a duel is solved, swept and ranked, and each answer can be taken up", async ({ page, duel }) => {
  await page.setViewportSize({ width: 360, height: 900 });
  const panel = await whatIf(page);
  await panel.press(/^Apply/);
  await expect(duel.field("Attack", "A")).not.toHaveValue("80");
  await duel.button("Undo").first().click();

  await panel.press("Sweep");
  await panel.enter({ From: "90", To: "50" });
  await expect(panel.scope.getByText("is reversed")).toBeVisible();
  await panel.enter({ To: "120", "Second number": "Warrior HP (120)" });
  await panel.reaches("done");
  await page.reload();
  await panel.reaches("done");
  await expectSound(page, ".what-if");
  await panel.scope.locator(".plot.map").click();
  await panel.press("Apply");
  await expect(duel.field("HP", "A")).not.toHaveValue("120");
  const applied = await duel.field("HP", "A").inputValue();
  await panel.scope.locator(".plot.map").press("ArrowUp");
  await panel.press("Apply");
  await expect(duel.field("HP", "A")).not.toHaveValue(applied);
  await duel.button("Undo").first().click();
  await expect(duel.field("HP", "A")).toHaveValue(applied);

  await panel.press("Roster");
  await panel.enter({
    "The fighters, one to a line": "Name\tATK\tDEF\tSPD\tHealth\n<b>Imp\t50\t10\t9\t80\nOgre\t70\t30\t2\t200",
  });
  await expect(panel.verdict).toContainText("Ogre");
  await panel.scope.locator(".pairing").first().click();
  await expect(duel.field("Name", "B")).toHaveValue("<b>Imp");
});

test.describe(() => {
  test.use({ hasTouch: true });

  const ways = {
    mouse: (map) => map.click({ position: { x: 220, y: 40 } }),
    touch: (map) => map.tap({ position: { x: 220, y: 40 } }),
    keyboard: async (map) => {
      for (const key of ["End", "ArrowLeft", "ArrowUp", "Enter"]) await map.press(key);
    },
  };
  for (const [way, choose] of Object.entries(ways)) {
    test(`a heat map is read by ${way}, and only its button applies a point`, async ({ page, duel }) => {
      await page.setViewportSize({ width: 360, height: 900 });
      const panel = await whatIf(page);
      await panel.press("Sweep");
      await panel.enter({ Points: "12", "Second number": "Warrior HP (120)" });
      const [map, line] = [panel.scope.locator(".plot.map"), panel.scope.locator(".chosen > div")];
      await map.waitFor();
      await panel.reaches("done");
      await choose(map);
      await expect(line).toContainText("Warrior wins");
      await expect(duel.field("Attack", "A")).toHaveValue("80");

      const [read, mark] = [await line.textContent(), map.locator(".chosen-mark")];
      const place = await mark.getAttribute("style");
      await panel.press("Apply");
      await expect(duel.field("Attack", "A")).toHaveValue(read.match(/attack: ([\d.]+)/)[1]);
      await expect(duel.results).toContainText(read.match(/wins ([\d.]+%)/)[1]);
      await expect(panel.button("Applied")).toBeFocused();
      await expect(line).toHaveText(read);
      await expect(mark).toHaveAttribute("style", place);
      await expect(panel.scope.locator(".stale")).toHaveCount(0);

      await page.reload();
      await expect(panel.field("From")).toHaveValue("40");
    });
  }
});

test("the fight's warnings stand under each answer, and are copied with it", async ({
  page,
  site,
  openParty,
}) => {
  await openParty(`${site}#party?preset=dragon&runs=500&set=actions.idle={damage=1}`);
  const panel = await whatIf(page);
  await panel.enter({ "Margin, if simulated": "10%" });
  await panel.press("Find the value");
  await expect(panel.scope.getByRole("group", { name: "Warnings" })).toContainText("Never used");
  await panel.reaches("done");
  expect(await copied(page, panel.button("Copy Results"))).toContain("Warning: line");
});

test("the dragon is solved as on the command line, applied, and guarded by a check", async ({
  page,
  site,
  openParty,
}) => {
  const party = await openParty(`${site}#party?preset=dragon&runs=500&set=checks=[{min=0.6,max=0.8}]`);
  const checks = (await party.view("Checks")).scope;
  await expect(checks).toContainText("fail", { ignoreCase: true });
  const panel = await whatIf(page);
  await panel.enter({ Target: "70%", "Margin, if simulated": "2%" });
  await panel.press("Find the value");
  await panel.reaches("done");
  const [verdict, link] = [await panel.verdict.innerText(), await copied(page, panel.button("Copy Link"))];
  expect(oddsmith("solve", link)).toContain(verdict);
  await panel.press(/^Apply/);
  await expect(panel.verdict).toContainText(/^Now, at Dragon HP [\d,]+, .* wins \d/);
  await party.view("Checks");
  await expect(checks.locator(".verdict h2")).toContainText("passes");

  await party.view("What if");
  await panel.press("Sweep");
  await panel.enter({ "Margin, if simulated": "0.05%" });
  await panel.press("Run the sweep");
  await panel.scope.locator(".plot").waitFor();
  await panel.press("Stop");
  await panel.reaches("stopped");

  await party.start("Squads");
  await page.goto(link);
  await expect(panel.verdict).toHaveText(verdict);
});
