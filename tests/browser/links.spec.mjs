import { Duel, expect, oddsmith } from "../support/fixtures.mjs";
import { SITE, serve } from "../support/server.mjs";
import { copied, ODD_NAMES, publish, test } from "../support/sharing.mjs";

test("Copy Link gives the same figures in another browser, and on the command line", async ({
  duel,
  page,
  browser,
}) => {
  await duel.field("Name", "A").fill(ODD_NAMES[0]);
  await duel.field("Name", "B").fill(ODD_NAMES[1]);
  await duel.set({ "Critical chance": "12.5%" });
  await duel.field("Until ±0.1%").check();
  await duel.calculate();
  const link = await copied(page, duel.button("Copy Link"));

  const elsewhere = await browser.newPage({ locale: "de-DE" });
  await elsewhere.goto(link);
  const other = new Duel(elsewhere);
  await other.reaches("done");
  await expect(other.field("Name", "B")).toHaveValue(ODD_NAMES[1]);
  expect(await elsewhere.locator(".figures").innerText()).toBe(await page.locator(".figures").innerText());
  await expect(elsewhere.locator("img")).toHaveCount(0);
  expect(oddsmith("duel", link)).toContain(await duel.verdict.innerText());
  await elsewhere.close();
});

test("the address follows the form without adding to the history", async ({ duel, page }) => {
  const before = await page.evaluate("history.length");
  await expect(page).toHaveURL(/#duel\?format=1&a=80\/20\/50\/120&/);
  await duel.field("HP", "A").pressSequentially("345", { delay: 150 });
  await expect(page).toHaveURL(/a=80\/20\/50\/(120345|345120)&/);
  expect(await page.evaluate("history.length")).toBe(before);
});

test("a link is not written over before the browser has told of it", async ({ duel }) => {
  await duel.reaches("done");
  await duel.field("Attack", "A").evaluate(async (field) => {
    field.value = "81";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    history.pushState(null, "", "#a=95/20/50/120");
    await new Promise((resolve) => setTimeout(resolve, 1000));
    dispatchEvent(new HashChangeEvent("hashchange"));
  });
  await expect(duel.field("Attack", "A")).toHaveValue("95");
});

test("back and forward move between links, and a hand-edited one opens", async ({ duel, page }) => {
  await page.goto(`${page.url()}&a.hp=500`);
  await expect(duel.verdict).toContainText("Warrior wins");
  await page.goBack();
  await expect(duel.field("HP", "A")).toHaveValue("120");
  await page.goForward();
  await expect(duel.field("HP", "A")).toHaveValue("500");
});

test("opening a link keeps the user's work, even after an edit, a reload and closing the tab", async ({
  duel,
  page,
  context,
  site,
}) => {
  await duel.field("Attack", "A").fill("99");
  const second = await context.newPage();
  await second.goto(`${site}#a=1/2/3/4`);
  const opened = new Duel(second);
  await expect(opened.field("Attack", "A")).toHaveValue("1");
  expect(await page.evaluate("localStorage['oddsmith.duel']")).toContain("a.attack=99");
  await opened.field("Attack", "A").fill("2");
  await second.reload();
  await expect(opened.button("Bring it back")).toBeVisible();
  await second.close();

  const third = new Duel(await context.newPage());
  await third.scope.goto(site);
  await expect(third.field("Attack", "A")).toHaveValue("2");
  await third.button("Bring it back").click();
  await expect(third.field("Attack", "A")).toHaveValue("99");
});

test("a bad link says what is wrong, and the work stays", async ({ duel, page, site }) => {
  const good = page.url();
  await duel.field("Attack", "A").fill("99");
  await expect(page).toHaveURL(/a=99/);
  for (const [link, words] of [
    [good.slice(0, -30), "cut off"],
    [good.replace("80/20", "80/x"), "damaged: a.defense"],
    [good.replace("format=1", "format=7"), "format 7, from a newer Oddsmith"],
    [`${site}#a.name=${"x".repeat(1_000_000)}`, "too large"],
  ]) {
    await page.goto(link);
    await expect(page.locator(".notice")).toContainText(words);
    await page.reload();
    await expect(page.locator(".notice")).toContainText(words);
    await expect(duel.field("Attack", "A")).toHaveValue("99");
  }
});

test("a link starts no long run without a click", async ({ open, site, page }) => {
  const duel = await open(`${site}#duel?format=1&runs=1e10&engine=0.0.1&end`);
  await expect(duel.run).toContainText("The first 100,000 of 10,000,000,000 battles");
  await duel.reaches("done");
  await expect(page.locator(".notice")).toContainText("digits may differ");
  await expect(duel.button("Run the rest")).toBeVisible();
});

test("a link too long for a chat comes with a warning and the file", async ({
  open,
  page,
  context,
  site,
}) => {
  for (const [folder, warnings] of [
    ["odds", 0],
    ["long".repeat(450), 1],
  ]) {
    const address = `https://oddsmith.example/${folder}/`;
    await publish(context, address, site);
    const duel = await open(address);
    await copied(page, duel.button("Copy Link"));
    await expect(page.getByText("a chat may cut it")).toHaveCount(warnings);
    await expect(duel.button("Download the file")).toHaveCount(warnings);
  }
});

test("the site works under a sub-path", async ({ open }) => {
  const server = await serve(SITE, { under: "/games/my%20odds/" });
  const duel = await open(server.url);
  await duel.reaches("done");
  await expect(duel.run).toContainText("100,000 battles");
  server.close();
});
