import { readFile } from "node:fs/promises";
import { oddsmith } from "../support/fixtures.mjs";
import { expect, Party, test } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";
import { copied, downloaded, test as sharing } from "../support/sharing.mjs";

async function paste(page, tab, button, cells) {
  await tab.press(button);
  await page.getByLabel("Paste the cells").fill(cells);
  await tab.press("Load");
}

test("a chart is edited by click and key, kept, exported and used in a fight", async ({
  page,
  site,
  openParty,
}) => {
  const tab = await openParty(`${site}#types`);
  await expect(tab.verdict).toHaveText("1.80 weaknesses and 2.10 resistances per type");
  await tab.press("Basic against Basic: 1");
  for (const key of ["ArrowRight", "h", "ArrowDown", "0"]) await page.keyboard.press(key);
  await expect(tab.button("Fire against Fire: 0")).toBeFocused();
  await page.keyboard.type("1.");
  await expect(tab.field("Fire against Fire")).toBeFocused();
  await page.keyboard.type("5\n");
  await expect(tab.button("Fire against Fire: 1.5")).toBeFocused();
  await tab.press("Add type");
  await expect(tab.field("Name of type 11")).toBeFocused();
  await page.keyboard.type("Sound");
  await tab.press("Remove Magic", "Undo");
  await page.reload();
  await expect(tab.button("Basic against Fire: ½")).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent("download"), tab.press("Save as CSV")]);
  expect(await readFile(await download.path(), "utf8")).toContain("Magic,Celestial,Draconic,Sound");
  expect(oddsmith("types", await download.path())).toContain(await tab.verdict.innerText());

  await tab.press("Use in the Party tab");
  expect(await tab.text()).toContain("basic = { basic = 2, fire = 0.5,");
});

const PAIR = "#types?type=Light%2B&row=3/3&type=Light&row=3/3";

test("the keys that are typed in a cell make one number", async ({ page, site, openParty }) => {
  const tab = await openParty(site + PAIR);
  const [first, second] = [page.locator("#cell-0-0"), page.locator("#cell-0-1")];
  for (const [keys, shown] of [
    ["1/2", "½"],
    ["10", "10"],
    [".5", "½"],
    ["0.25", "0.25"],
    ["1,5", "1.5"],
    ["x4", "4"],
    ["75%", "0.75"],
    ["12.5", "12.5"],
  ]) {
    await first.focus();
    await page.keyboard.type(`${keys}\n`);
    await expect(first, keys).toHaveText(shown);
    await expect(first).toBeFocused();
  }

  // Undo takes back the whole of a finished number, never its last key.
  await page.keyboard.press("ControlOrMeta+z");
  await expect(first).toHaveText("0.75");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(first).toHaveText("12.5");
  await first.focus();

  await page.keyboard.type("1/4");
  for (const key of ["ArrowRight", "2", "5", "Backspace", "0"]) await page.keyboard.press(key);
  await expect(first).toHaveText("0.25");
  await expect(second).toHaveText("20");
  await page.keyboard.press("Escape");
  await expect(second).toHaveText("3");

  for (const keys of ["2000", "-1", "1/0"]) {
    await page.keyboard.type(`${keys}\n`);
    await expect(tab.field("Light+ against Light")).toBeFocused();
    await expect(tab.field("Light+ against Light")).toHaveAccessibleDescription(/is no multiplier/);
    await expect(second, keys).toHaveText("3");
    await page.keyboard.press("Escape");
  }
});

test("types keep their names in the Party tab", async ({ page, site, openParty }) => {
  const tab = await openParty(site + PAIR);
  await tab.press("Use in the Party tab");
  await expect(page.getByRole("link", { name: "See this fight’s type chart" })).toHaveAttribute(
    "href",
    /type=Light%2B&row=3\/3&type=Light&row/,
  );
});

test("a bad chart changes nothing, and several are merged without the odd one", async ({
  page,
  site,
  openParty,
}) => {
  await page.setViewportSize({ width: 360, height: 900 });
  const tab = await openParty(`${site}#types`);
  await paste(page, tab, "Spreadsheet…", ",A,B\nA,2,lots\nB,,");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Row 2, column C");
  await tab.press("Close");

  await tab.unfold("Merge");
  for (const cells of [",A,B\nA,,2\nB,½,", ",b,a\nb,,1/2\na,2x,", ",A,B\nA,0,0\nB,2,0"])
    await paste(page, tab, "Add a chart…", cells);
  const odd = page.getByRole("listitem").filter({ hasText: "Far from the rest" });
  await expect(odd).toContainText("Chart 3");
  await expectSound(page);
  await odd.getByRole("checkbox").click();
  await expect(page.getByText("Cells in dispute: 0")).toBeVisible();
  await tab.press("Use the merged chart");
  await expect(tab.button("A against B: 2")).toBeVisible();

  const listed = page.locator(".merging .saved-list li");
  await listed.getByRole("button", { name: "Remove" }).first().dblclick();
  await expect(listed).toHaveCount(2);
  await tab.press("Undo in the merge");
  await expect(listed).toHaveCount(3);
});

sharing("a chart is shared as the other tabs' results are", async ({ page, site, blog }) => {
  await page.goto(`${site}#types`);
  const tab = new Party(page);
  await tab.press("Basic against Basic: 1");
  expect(await copied(page, tab.button("Copy Results"))).toContain("1.90 weaknesses");
  await tab.field("Name of type 2").fill("water");
  await expect(tab.button("Copy Link")).toBeDisabled();
  await tab.field("Name of type 2").fill("Fire");
  const link = await copied(page, tab.button("Copy Link"));
  await tab.press("Share");
  const csv = await downloaded(page, tab.button("Download CSV"));
  const json = await downloaded(page, tab.button("Download JSON"));
  await blog.upload(csv.name, csv.bytes);
  expect(JSON.parse(oddsmith("types", sharing.info().outputPath(csv.name), "--json"))).toEqual(
    JSON.parse(json.bytes),
  );
  await tab.press("Picture…");
  await expect(page.getByRole("dialog").getByRole("img")).toHaveAttribute("alt", /10 types: 1.90/);

  const frame = (embed) => `<iframe src="${link.replace("format=1", `format=1&embed=${embed}`)}"></iframe>`;
  const [editable, fixed] = await blog.post(frame("editable") + frame("results"));
  await editable.button("Basic against Basic: 2").click();
  await expect(editable.verdict).toHaveText("1.80 weaknesses and 2.20 resistances per type");
  await editable.button("Reset").click();
  await expect(editable.verdict).toContainText("1.90 weaknesses");
  await expect(fixed.verdict).toHaveText("1.90 weaknesses and 2.10 resistances per type");
  await expect(fixed.scope.getByRole("button")).toHaveText([/Copy Results/]);
});
