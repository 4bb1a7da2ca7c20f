import { readFile, writeFile } from "node:fs/promises";
import { manyBosses } from "../support/dungeon.mjs";
import { clipboard, oddsmith } from "../support/fixtures.mjs";
import { expect, Party, test } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";

const SCENARIO = `name = "Cellar"
sides.a = { name = "Party", units = "hero" }
actions.strike = { damage = "user.might", variance = "20%", hit_chance = "90%" }
[encounters]
rat.units = "rat"
cat = { name = "<b>Cat", units = "cat" }
ogre.units = "ogre"
[units]
hero = { hp = "40 + 10 * level", might = [5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27] }
rat = { hp = 20, might = 5 }
cat = { hp = 50, might = 8 }
ogre = { hp = 130, might = 18 }
`;

function address(site, scenario, more = {}) {
  return `${site}#party?${new URLSearchParams({ scenario, runs: 500, seed: 3, view: "difficulty", ...more })}`;
}

function mapOn(page) {
  const view = new Party(page.locator(".difficulty"));
  const cells = page.locator(".heat-cells");
  const place = async (row, column, columns) => {
    const { width, height } = await cells.boundingBox();
    return { position: { x: (width * (column + 0.5)) / columns, y: (height * (row + 0.5)) / 3 } };
  };
  const verdict = view.scope.locator(".outcome:not(.stale) h2");
  return Object.assign(view, { cells, place, verdict, reading: page.locator(".heat-reading") });
}

test("the map starts by itself, has the command line's digits, and keeps its settings", async ({
  browser,
  openParty,
  page,
  site,
}, info) => {
  await openParty(address(site, SCENARIO));
  const map = mapOn(page);
  await expect(map.verdict).toHaveText(/^By level \d+, Party wins 90% against every encounter$/);
  await expect(map.scope.getByRole("rowheader", { name: "<b>Cat" })).toBeVisible();

  await map.enter({ Levels: "9..2" });
  await expect(map.scope.getByText("The range is reversed")).toBeVisible();
  await expect(map.button("Copy Link")).toBeDisabled();
  await map.enter({ Levels: "2..9", Target: "75" });
  await expect(map.verdict).toHaveText(/^By level \d+, Party wins 75%/);
  await page.reload();
  await expect(map.field("Levels")).toHaveValue("2..9");
  await map.reaches("done");

  await map.press("Share");
  const [download] = await Promise.all([page.waitForEvent("download"), map.press("Download JSON")]);
  const shown = JSON.parse(await readFile(await download.path(), "utf8"));
  const file = info.outputPath("cellar.toml");
  await writeFile(file, SCENARIO);
  const flags = "--levels 2..9 --target 75% --seed 3 --json".split(" ");
  expect(JSON.parse(oddsmith("difficulty", file, ...flags))).toEqual(shown);

  await map.press("Copy Link");
  const link = await clipboard(page);
  expect(JSON.parse(oddsmith("difficulty", link, "--json"))).toEqual(shown);
  const elsewhere = await browser.newPage();
  for (const to of [link, link.replace("view=difficulty", "embed=results")]) {
    await elsewhere.goto("about:blank");
    await elsewhere.goto(to);
    await expect(mapOn(elsewhere).verdict).toHaveText(await map.verdict.innerText());
  }
});

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 800 }, colorScheme: "dark" });

  const ways = {
    mouse: [async (map) => map.cells.hover(await map.place(2, 4, 12)), (_, page) => click(page)],
    touch: [
      async (map) => map.cells.tap(await map.place(2, 4, 12)),
      (map) => map.button("Open this fight").tap(),
    ],
    keyboard: [
      async (map) => {
        for (const key of ["Home", "PageDown", ...Array(4).fill("ArrowRight")]) await map.cells.press(key);
      },
      (map) => map.cells.press("Enter"),
    ],
  };
  const click = (page) => page.mouse.down().then(() => page.mouse.up());

  for (const [way, [choose, open]] of Object.entries(ways)) {
    test(`a cell shows its figures and opens its fight by ${way}`, async ({ openParty, page, site }) => {
      const party = await openParty(address(site, SCENARIO));
      const map = mapOn(page);
      await map.reaches("done");
      await choose(map);
      await expect(map.reading).toContainText(/Ogre at level 5.*Wins.*HP cost.*Rounds/);
      if (way === "touch") await expectSound(page, ".difficulty");
      await open(map, page);
      await expect(party.verdict).toContainText("Ogre wins");

      // The map is still there, and has not been run again.
      await page.getByRole("tab", { name: "Difficulty" }).click();
      expect(await map.scope.locator(".run").getAttribute("data-state")).toBe("done");
      await expect(map.reading).toContainText("Ogre at level 5");
    });
  }
});

test("a level beyond the party's table is a gap, and a party without levels has one column", async ({
  openParty,
  page,
  site,
}) => {
  await openParty(address(site, SCENARIO, { "difficulty.levels": "11..13" }));
  const map = mapOn(page);
  await map.reaches("done");
  await map.cells.click(await map.place(0, 2, 3));
  await expect(map.reading).toContainText(/Rat at level 13.*units\.hero\.might/);
  await expect(map.button("Open this fight")).toBeHidden();

  await openParty(address(site, SCENARIO.replace(/^hero = .*/m, "hero = { hp = 90, might = 12 }")));
  await expect(map.verdict).toHaveText("Party wins 90% or more against 2 of 3 encounters");
  await expect(map.scope.getByText("Party has no levels")).toBeVisible();
});

test("a whole game shows at once, and can be stopped and taken up again", async ({
  openParty,
  page,
  site,
}) => {
  await openParty(address(site, manyBosses(300), { "difficulty.levels": "1..99" }));
  const map = mapOn(page);
  await expect(map.verdict).toContainText("So far", { timeout: 30_000 });
  await map.press("Stop");
  await map.reaches("stopped");
  await map.press("Next");
  await expect(map.scope.getByRole("rowheader").first()).toHaveText("King 26");
  await map.press("Run the rest");
  await map.reaches("running");
});
