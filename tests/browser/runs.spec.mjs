// A simulation, or a game in Play, is work too: it outlasts what has no bearing on it.
import { readFile } from "node:fs/promises";
import { oddsmith } from "../support/fixtures.mjs";
import { expect, Party, test } from "../support/party.mjs";

/** `long` battles take far longer than a test. */
const TABS = [
  { name: "Duel", link: (runs) => `#duel?runs=${runs}`, long: "1e10" },
  { name: "Party", link: (runs) => `#party?preset=dragon&runs=${runs}`, long: "1e9" },
];

const battles = async (tab) => Number((await tab.run.innerText()).match(/[\d,]+/)[0].replaceAll(",", ""));
const countTasks = (page) =>
  page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.tasks = 0;
    Worker.prototype.postMessage = function (message) {
      if (message instanceof Uint8Array) window.tasks++;
      post.call(this, message);
    };
  });

for (const { name, link, long } of TABS) {
  test.describe(name, () => {
    /** Everything that should leave a run alone. `check` is called after each. */
    async function disturb(page, tab, check) {
      if (name === "Duel") await tab.unfold(/^Rules/);
      else await tab.section("Rules");
      const seed = await tab.seed();
      for (const label of ["Simulations", "Seed"]) {
        const before = await tab.field(label).inputValue();
        for (const text of [`${before}x`, before]) {
          await tab.field(label).fill(text);
          await page.waitForTimeout(400);
          await check();
        }
      }
      if (name === "Duel") await tab.press(`Keep seed ${seed}`);
      else await tab.field("Seed").fill(seed);
      await page.waitForTimeout(400);
      await check();
      await page.getByRole("link", { name: "Types", exact: true }).click();
      await page.locator(".type-grid").first().waitFor();
      await page.getByRole("link", { name, exact: true }).click();
      await page.waitForTimeout(400);
      await check();
      expect(await tab.seed()).toBe(seed);
    }

    test("a finished run outlasts a typo, Keep seed and another tab", async ({ page, site, openParty }) => {
      await countTasks(page);
      const tab = await openParty(site + link(3000));
      await tab.reaches("done");
      const [figures, tasks] = [await page.locator(".figures").innerText(), await page.evaluate("tasks")];
      await disturb(page, tab, async () => {
        await tab.reaches("done");
        expect(await page.locator(".figures").innerText()).toBe(figures);
        expect(await page.evaluate("tasks")).toBe(tasks);
      });
    });

    test("a long run's link opens on a short one, and the rest outlasts the same", async ({
      page,
      site,
      openParty,
    }) => {
      const tab = await openParty(site + link(long));
      await expect(tab.run).toContainText(/The first [\d,]+ of 10?,000,000,000 battles/);
      await tab.press("Run the rest");
      await expect(tab.run).toContainText("a second");
      let counted = 0;
      await disturb(page, tab, async () => {
        await tab.reaches("running");
        const now = await battles(tab);
        expect(now).toBeGreaterThanOrEqual(counted);
        counted = now;
      });
    });

    test("a results-only embed runs again after Stop", async ({ page, site }) => {
      await page.goto(`${site}${link(long)}&embed=results`);
      const frame = new Party(page);
      await frame.press("Run the rest");
      await expect(frame.run).toContainText("a second");
      await frame.press("Stop");
      await frame.reaches("stopped");
      const counted = await battles(frame);
      await frame.press("Run the rest");
      await frame.reaches("running");
      await expect.poll(() => battles(frame)).toBeGreaterThan(counted);
    });
  });
}

test("a download keeps the seed and the count, for the page and the command line", async ({
  page,
  site,
  openParty,
  browser,
}, info) => {
  const party = await openParty(`${site}#party?preset=dragon&runs=700&seed=12`);
  await party.settles();
  const [download] = await Promise.all([page.waitForEvent("download"), party.press("Download")]);
  const file = info.outputPath("fight.toml");
  await download.saveAs(file);
  expect(await readFile(file, "utf8")).toContain("seed = 12");
  expect(oddsmith("battle", file)).toBe(oddsmith("battle", file, "--runs", "700", "--seed", "12"));

  const elsewhere = await openParty(undefined, await browser.newPage());
  await elsewhere.field("Open…").setInputFiles(file);
  await expect(elsewhere.run).toContainText(/^700 battles.*seed\s12/);
  await expect(elsewhere.verdict).toHaveText(await party.verdict.innerText());
  await elsewhere.scope.close();
});

test("a game in Play outlasts a reload, with its undo", async ({ page, site, openParty }) => {
  const play = await (await openParty(`${site}#party?preset=squads&runs=200`)).view("Play");
  await play.press("Play as Blue", "Got it", /^Rockslide/);
  await play.scope.locator(".aim").first().click();
  const prompt = play.scope.locator("#choosing b");
  await expect(prompt).not.toHaveText("What does Cobblemole do?");
  const asked = await prompt.innerText();
  await page.reload();
  await expect(prompt).toHaveText(asked);
  await play.press("Back");
  await expect(prompt).toHaveText("What does Cobblemole do?");
});

test("a game that is ended, or replaced in another browser tab, can be taken up again", async ({
  page,
  site,
  openParty,
  context,
}) => {
  const link = `${site}#party?preset=squads&runs=200`;
  const play = await (await openParty(link)).view("Play");
  await play.press("Play as Blue", "Got it", /^Rockslide/);
  await play.scope.locator(".aim").first().click();
  const prompt = (tab) => tab.locator("#choosing b");
  await expect(prompt(page)).not.toHaveText("What does Cobblemole do?");
  const asked = await prompt(page).innerText();
  await play.press("End the game");
  await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await expect(prompt(page)).toHaveText(asked);

  const other = await openParty(link, await context.newPage());
  await page.close();
  await other.view("Play");
  await other.press("Start again as Blue", "Recent games…");
  await other.scope.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await expect(prompt(other.scope)).toHaveText(asked);
});

test("a what-if run outlasts a typo in its own fields", async ({ page, site }) => {
  await page.goto(`${site}#party?preset=dragon&runs=200&if.ask=solve&if.margin=10%25`);
  const panel = new Party(page.locator(".what-if"));
  await panel.reaches("done");
  await panel.field("Margin, if simulated").fill("10%x");
  await expect(panel.scope.locator(".stale-mark")).toBeVisible();
  await panel.field("Margin, if simulated").fill("10%");
  await expect(panel.scope.locator(".stale-mark")).toHaveCount(0);
  await panel.reaches("done");
});
