// What users stored with a release opens whole. The files in `tests/stored` were written by that release's own page.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { oddsmith } from "../support/fixtures.mjs";
import { expect, Party, test } from "../support/party.mjs";
import { ROOT } from "../support/server.mjs";

const stored = (name) => join(ROOT, "tests/stored/format-1", name);
const [links, saves] = await Promise.all(
  ["links.json", "local-storage.json"].map(async (name) => JSON.parse(await readFile(stored(name), "utf8"))),
);

/** What each tab held when it was stored. */
const EXPECTED = {
  duel: async (tab) => {
    await expect(tab.field("Name").first()).toHaveValue("Zoë");
    await expect(tab.field("Attack").first()).toHaveValue("90");
    await expect(tab.field("HP").first()).toHaveValue(/^1(\.2k|,?200)$/);
  },
  "what-if": async (tab) => {
    await expect(tab.field("The fighters, one to a line")).toHaveValue(/Imp,50,10,9,80\nOgre,70/);
    await expect(tab.scope.locator(".what-if .verdict h2")).toContainText("Ogre");
  },
  party: async (tab) => {
    await expect((await tab.at("Knight")).field("HP")).toHaveValue("140");
    await expect(tab.run).toContainText(/^500 battles.*seed\s7$/);
  },
  types: (tab) => expect(tab.button("Sound against Sound: 2")).toBeVisible(),
  luck: async (tab) => {
    await expect(tab.field("Chance to hit")).toHaveValue("35%");
    await expect(tab.field("Tries")).toHaveValue("12");
  },
  planner: async (tab) => {
    await expect(tab.field("shield")).toHaveValue("4");
    await tab.unfold("Your own game");
    await expect(tab.field("Stage 1, name")).toHaveValue("Cave");
  },
};

for (const [name, check] of Object.entries(EXPECTED)) {
  test(`a ${name} link of format 1 opens`, async ({ page, site }) => {
    await page.goto(site + links[name]);
    await check(new Party(page));
  });
}

test("the browser saves of format 1 open", async ({ page, site }) => {
  await page.goto(`${site}embed.js`);
  await page.evaluate((all) => Object.assign(localStorage, all), saves);
  const tab = new Party(page);
  const openEarlier = async () => {
    await tab.press("Recent…");
    await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  };
  for (const name of ["duel", "party", "types", "luck", "planner"]) {
    await page.goto(`${site}#${name}`);
    await EXPECTED[name](tab);
  }

  await page.goto(`${site}#types`);
  await tab.unfold("Merge");
  await expect(page.locator(".merging .saved-list li")).toHaveCount(2);

  await page.goto(`${site}#duel`);
  await openEarlier();
  await expect(tab.field("Name").first()).toHaveValue("Earlier");
  await tab.unfold("What if");
  await EXPECTED["what-if"](tab);

  await page.goto(`${site}#party`);
  await tab.button("Saves…").waitFor();
  await openEarlier();
  await expect((await tab.at("Dragon")).field("HP")).toHaveValue(/^1,?234$/);
  await tab.press("Saves…");
  await expect(page.getByRole("dialog").locator("bdi")).toHaveText(["Mine", "Party", "Knight"]);
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await EXPECTED.party(tab);
});

test("the files of format 1 open, on the page and on the command line", async ({ page, site, openParty }) => {
  const tab = await openParty(`${site}#party?preset=dragon&runs=100`);
  await tab.field("Open…").setInputFiles(stored("fight.toml"));
  expect(await tab.text()).toBe(await readFile(stored("fight.toml"), "utf8"));
  expect(oddsmith("battle", stored("fight.toml"), "--runs", "100")).toContain("My fight");

  await page.goto(`${site}#types`);
  await page.locator(".type-grid").first().waitFor();
  await tab.press("Spreadsheet…");
  await tab.field("Choose a file…").setInputFiles(stored("chart.csv"));
  await page.getByText("rows ticked").waitFor();
  await tab.press("Load");
  await EXPECTED.types(tab);
  expect(oddsmith("types", stored("chart.csv"))).toContain(await tab.verdict.innerText());

  await page.goto(`${site}#planner`);
  await tab.unfold("Your own game");
  await tab.field("Load a file…").setInputFiles(stored("game.toml"));
  await expect(tab.field("Stage 1, name")).toHaveValue("Cave");
  expect(oddsmith("plan", "knight", "--game", stored("game.toml"))).toContain("minutes");
});
