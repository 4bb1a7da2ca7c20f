import { join } from "node:path";
import { expect, Party, test } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";
import { ROOT } from "../support/server.mjs";

const WORKBOOK = join(ROOT, "tests/rust/sheets/files/game.xlsx");
const dialogOf = (page) => new Party(page.getByRole("dialog"));

test("a few units are taken from 5,200, with a column corrected, and the load is undone", async ({
  page,
  party,
}) => {
  await page.setViewportSize({ width: 360, height: 800 });
  const before = await party.text();
  const rows = Array.from({ length: 5200 }, (_, at) => `Imp ${at + 1}\t${(at % 100) + 10}\t7\tsmall`);
  await party.press("Spreadsheet…");
  const dialog = dialogOf(page);
  // Playwright's `fill` takes over a minute for so many lines.
  const cells = ["Species\tVigor\tLv50 Atk\tNotes", ...rows].join("\n");
  await page.getByLabel("Paste the cells").evaluate((field, text) => {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }, cells);
  await expect(dialog.field("Meaning of “Lv50 Atk”")).toHaveValue("attack");
  await expect(dialog.field("Meaning of “Notes”")).toHaveValue("");
  await dialog.press("Load");
  await expect(dialog.scope.getByRole("alert")).toContainText("There are 5,200 rows");

  await dialog.field("Search the rows").fill("imp 1199, imp 1200");
  await dialog.field("All the rows that are found").check();
  await dialog.field("Search the rows").fill("");
  await dialog.field("Row 2: Imp 1, 10").check();
  await page.keyboard.press("Escape");
  await party.press("Spreadsheet…");
  await expect(dialog.scope.getByRole("status")).toHaveText("3 of 5,200 rows ticked");
  await dialog.press("Load");
  await expect(dialog.scope.getByRole("alert")).toContainText("no column is “HP”");
  await dialog.field("Meaning of “Vigor”").selectOption("HP");
  await expectSound(page, "dialog[open]");
  await dialog.press("Load");
  await expect(page.locator(".notice")).toContainText("Added 3 units");
  expect(await party.text()).toContain("[units.imp_1200]\nhp = 109\nattack = 7");
  await party.button("Undo").first().click();
  expect(await party.text()).toBe(before);

  await party.press("Spreadsheet…");
  await dialog.field("Meaning of “Lv50 Atk”").selectOption("Leave out");
  await dialog.field("Row 2: Imp 1, 10").uncheck();
  await dialog.press("Load");
  await expect(page.locator(".notice")).toContainText("Added 2 units");
});

test("a workbook that is opened gets the dialog, with a choice of sheet", async ({ page, party }) => {
  await party.field("Open…").setInputFiles(WORKBOOK);
  const dialog = dialogOf(page);
  await expect(dialog.scope.getByText("Left out: row 6 (“Total”).")).toBeVisible();
  await dialog.scope.getByRole("checkbox", { name: /^Row/ }).first().uncheck();
  await dialog.field("Sheet").selectOption("Stages");
  await expect(dialog.scope.getByRole("cell", { name: "1:30" })).toBeVisible();
  await dialog.field("Sheet").selectOption("Monsters");
  await expect(dialog.scope.getByRole("status")).toContainText("1 of");
  await dialog.scope.getByRole("checkbox", { name: /^Row/ }).first().check();
  await dialog.press("Load");
  await expect(page.locator(".notice")).toContainText("Added 2 units");

  await page.getByRole("link", { name: "Planner" }).click();
  await party.unfold("Your own game");
  await party.field("Load a file…").setInputFiles(WORKBOOK);
  await dialog.press("Load");
  await expect(page.locator(".plan .verdict h2")).toContainText("9 runs of Cave");
  await expect(page.getByText(/Loaded 1 stage in place of \d+, and 1 upgrade in place of/)).toBeVisible();
});

test("a chart's preview has an example, and turns", async ({ page, site, openParty }) => {
  const tab = await openParty(`${site}#types`);
  await tab.press("Spreadsheet…");
  await page
    .getByLabel("Paste the cells")
    .fill("Defending \\ Attacking,Fire,Leaf\nFire,100,50\nLeaf,200,100");
  await expect(page.getByText("Fire attacks Leaf for ×2.")).toBeVisible();
  await tab.press("Turn the chart");
  await expect(page.getByText("Leaf attacks Fire for ×2.")).toBeVisible();
  await tab.press("Load");
  await expect(tab.button("Leaf against Fire: 2")).toBeVisible();
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("25.000 in a roster is 25,000, whether it is loaded or typed", async ({ page, duel }) => {
    const cells = "Name\tATK\tDEF\tHP\nOgre\t50\t10\t25.000\nImp\t50\t10\t900";
    await duel.unfold("What if");
    const panel = new Party(page.locator(".what-if"));
    await panel.press("Roster");
    const [typed, verdict] = [
      panel.field("The fighters, one to a line"),
      panel.scope.locator(".outcome:not(.stale) .verdict h2"),
    ];
    await typed.fill(cells);
    await expect(verdict).toContainText("Ogre");
    await panel.press("Spreadsheet…");
    await page.getByLabel("Paste the cells").fill(cells);
    await panel.press("Load");
    await expect(typed).toHaveValue(/Ogre,50,10,25000/);
  });
});
