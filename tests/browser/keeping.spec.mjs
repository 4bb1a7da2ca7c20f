// The one way to keep work, held to the same cases in every place that has work to keep.
import { readFile } from "node:fs/promises";
import { expect, test } from "../support/fixtures.mjs";
import { expectSound } from "../support/quality.mjs";
import { PLACES, Place } from "../support/tabs.mjs";

const open = (row) => row.getByRole("button", { name: "Open" }).click();

for (const place of PLACES) {
  test.describe(place.name, () => {
    const visit = (page, site) => new Place(page, site, place).visit();

    test("edits and links are undone and redone, after a visit to another tab too", async ({
      page,
      site,
    }) => {
      const here = await visit(page, site);
      const first = await here.field.inputValue();
      await here.type(41);
      await here.type(42);
      await page.getByRole("link", { name: place.name === "Luck" ? "Types" : "Luck", exact: true }).click();
      await expect(here.field).toHaveCount(0);
      await page.goBack();
      await here.shows(42);
      await here.follow(43);
      for (const number of [42, 41]) {
        await here.press("Undo");
        await here.shows(number);
      }
      await page.keyboard.press("ControlOrMeta+z");
      await expect(here.field).toHaveValue(first);
      await page.keyboard.press("ControlOrMeta+Shift+z");
      await here.shows(41);
      await here.press("Redo");
      await page.reload();
      await here.shows(42);
    });

    test("links that are opened and edited leave the user's own work, and a double tap deletes one", async ({
      page,
      site,
      context,
    }) => {
      const own = await visit(page, site);
      await own.type(41);
      await page.close();
      const linked = new Place(await context.newPage(), site, place);
      for (const number of [51, 52]) {
        await linked.follow(number);
        await linked.type(number + 10);
      }
      await linked.page.close();

      const later = await visit(await context.newPage(), site);
      await later.page.setViewportSize({ width: 360, height: 700 });
      const rows = await later.recent();
      await expect(rows).toHaveText([/\d{4}.* from a link · open now/, /from a link/, /\d{4}/]);
      await expectSound(later.page, "dialog[open]");
      await rows.nth(1).getByRole("button", { name: "Delete" }).dblclick();
      await expect(later.history.locator(".deleted")).toHaveCount(1);
      await rows.nth(1).getByRole("button", { name: "Undo" }).click();
      await open(rows.nth(2));
      await later.shows(41);
      await open((await later.recent()).filter({ hasText: "from a link" }).last());
      await later.shows(61);
    });

    test("two browser tabs keep each other's changes", async ({ page, site, context }) => {
      const one = await visit(page, site);
      await one.type(41);
      const other = await visit(await context.newPage(), site);
      await other.shows(41);
      await other.type(42);
      await one.type(43);
      await expect(page.locator(".notice")).toContainText("Both versions are kept");
      await other.page.reload();
      await other.shows(42);
      await Promise.all([page.close(), other.page.close()]);

      const later = await visit(await context.newPage(), site);
      await later.shows(43);
      await open((await later.recent()).last());
      await later.shows(42);
    });

    test("Back does not roll an edit back", async ({ page, site }) => {
      const here = await visit(page, site);
      await here.type(41);
      await page.waitForTimeout(500);
      await page.getByRole("link", { name: place.name === "Luck" ? "Types" : "Luck", exact: true }).click();
      await expect(here.field).toHaveCount(0);
      await page.locator(`nav a[href="${place.home}"]`).click();
      await here.type(42);
      await page.goBack();
      await expect(here.field).toHaveCount(0);
      await page.goBack();
      await here.shows(42);
      await page.reload();
      await here.shows(42);
    });

    test("a full store is announced, and the download holds the work", async ({ page, site, browser }) => {
      await page.addInitScript(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException("full", "QuotaExceededError");
        };
      });
      const here = await visit(page, site);
      await here.type(41);
      const offer = page
        .locator(".notice", { hasText: "storage is full" })
        .getByRole("button", { name: "Download" });
      const [download] = await Promise.all([page.waitForEvent("download"), offer.click()]);
      const content = await readFile(await download.path(), "utf8");
      if (download.suggestedFilename().endsWith(".html")) {
        const elsewhere = new Place(await browser.newPage(), site, place);
        await elsewhere.page.setContent(content);
        await elsewhere.page.getByRole("link").click();
        await elsewhere.shows(41);
        await elsewhere.page.close();
      } else expect(content).toContain(here.text(41));
      await expect(here.history.getByRole("button", { name: "Not saved" })).toBeVisible();
    });

    test("unsaved work outlasts a reload and a link, and is saved once there is room", async ({
      page,
      site,
      context,
    }) => {
      await page.setViewportSize({ width: 360, height: 700 });
      await page.addInitScript(() => {
        const set = Storage.prototype.setItem;
        Storage.prototype.setItem = function (...both) {
          if (this === localStorage && !window.hasRoom) throw new DOMException("full", "QuotaExceededError");
          set.apply(this, both);
        };
      });
      const here = await visit(page, site);
      const head = await page.locator(".tab-head").boundingBox();
      await here.type(41);
      await page.reload();
      await here.shows(41);
      await expect(page.locator(".notice", { hasText: "storage is full" })).toBeVisible();
      expect((await page.locator(".tab-head").boundingBox()).height).toBe(head.height);
      await here.follow(51);
      await page.evaluate("window.hasRoom = true");
      await here.scope.getByRole("button", { name: "Bring it back" }).click();
      await here.shows(41);
      await expect(here.history.getByRole("button", { name: "Not saved" })).toHaveCount(0);
      await page.close();
      await (await visit(await context.newPage(), site)).shows(41);
    });
  });
}

test("a link to another fight leaves the What if question as it was", async ({ page, site }) => {
  const here = await new Place(page, site, PLACES.at(-1)).visit();
  const [number, from] = ["Number to find", "From"].map((it) => here.scope.getByLabel(it, { exact: true }));
  await number.selectOption({ label: "Priest HP (100)" });
  await from.fill("10");
  await page.goto(`${site}#party?preset=squads&runs=200&view=what-if`);
  await expect(from).toHaveValue("");
  await page.reload();
  await expect(from).toHaveValue("");
  await page.goto(`${site}#party?preset=dragon&runs=200&view=what-if`);
  await expect(from).toHaveValue("10");
  await expect(number.locator(":checked")).toHaveText("Priest HP (100)");
});

test("a double click removes one type", async ({ page, site }) => {
  await page.goto(`${site}#types`);
  await page.getByRole("button", { name: "Remove Fire" }).dblclick();
  await expect(page.locator(".type-names input")).toHaveCount(9);
});

test("each tab has a What if of its own", async ({ page, site }) => {
  const [duel, party] = PLACES.filter((place) => place.panel).map((place) => new Place(page, site, place));
  await (await duel.visit()).type(41);
  await (await party.visit()).type(42);
  await page.reload();
  await party.shows(42);
  await (await duel.visit()).shows(41);
});

test("the header stays in its place from tab to tab", async ({ page, open }) => {
  await open();
  for (const width of [1920, 360]) {
    await page.setViewportSize({ width, height: 1400 });
    const places = new Set();
    for (const name of ["Duel", "Party", "Types", "Luck", "Planner"]) {
      await page.getByRole("link", { name, exact: true }).click();
      await expect(page.locator("nav [aria-current]")).toHaveText(name);
      // Measured in one go, since the change from `duel` to `full` replaces these elements.
      const measure = () => {
        const parts = [".brand", "nav", ".tab-head .history"].map((part) => document.querySelector(part));
        return parts.every(Boolean) && JSON.stringify(parts.map((part) => part.getBoundingClientRect()));
      };
      places.add(await (await page.waitForFunction(measure)).jsonValue());
    }
    expect([...places]).toHaveLength(1);
  }
});
