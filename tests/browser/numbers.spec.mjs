import { Duel } from "../support/fixtures.mjs";
import { expectWholeNumbers } from "../support/numbers.mjs";
import { expect, Party, test } from "../support/party.mjs";

const GIANTS = `
[sides]
a = { name = "Heroes", units = ["knight"] }
b = { name = "Horde", units = ["goblin_marauder"] }
[units.knight]
hp = 1250000
mp = 12500
attack = 99999999
tactics = [{ use = "slash", when = "target.hp_share > 0.12345" }]
[units.goblin_marauder]
count = 12
hp = 125000000
attack = 12500
[actions.slash]
damage = "attack * between(0.5, 1)"
hit_chance = 0.875
hits = 2
`;
const giants = (view = "") => `#party?${view}runs=200&seed=1&scenario=${encodeURIComponent(GIANTS)}`;

test("the duel shows every digit on a phone", async ({ duel, page }) => {
  await expectWholeNumbers(page);
  await duel.fighter("A", "999999999999/20/1234567/12500");
  await duel.fighter("B", "123456789/12.125/125000/1,250,000");
  await duel.set({ "Round limit": "1,000,000", Seed: "9007199254740991" });
  await duel.calculate();
  for (const fold of ["How it is calculated", "as a table", "What if", "Replay"]) await duel.unfold(fold);
  await page.getByRole("slider").press("End");
  await expectWholeNumbers(page, [1280, 360, 320]);
  for (const count of ["1,000,000", "10,000,000,000"]) {
    await duel.field("Simulations").fill(count);
    await expectWholeNumbers(page);
  }
});

test("so does a duel's embed, at any width", async ({ open, page, site }) => {
  const fight = "a=999999999999/20/1234567/12500&b=123456789/12.125/125000/12500";
  const duel = await open(`${site}#duel?format=1&embed=editable&${fight}&end`);
  await duel.reaches("done");
  await expectWholeNumbers(page, [640, 544, 500, 360, 320, 288]);
});

test("so do the Party tab, its replay and its embed", async ({ openParty, page, site }) => {
  const party = await openParty(site + giants());
  await party.settles();
  await party.at("Knight");
  await expectWholeNumbers(page);
  for (const view of ["Odds", "Units"]) {
    await party.view(view);
    await expectWholeNumbers(page);
  }
  await party.view("Replay");
  for (let step = 0; step < 4; step++) {
    await party.press("Step forward");
    await expectWholeNumbers(page);
  }
  await page.goto("about:blank");
  await (await openParty(site + giants("format=1&embed=editable&end&"))).settles();
  await expectWholeNumbers(page, [640, 360, 320]);
});

test("a replay's damage badge covers no number", async ({ duel, page }) => {
  await duel.unfold("Replay");
  await page.getByRole("slider").press("End");
  await duel.button("Step back").click();
  await expect(page.locator(".mark.hurt")).toBeVisible();
  await expectWholeNumbers(page, [1280, 360, 320]);
});

test("a type chart shows every digit of its cells", async ({ openParty, page, site }) => {
  const chart = "type=Fire&row=1000/0.125/1&type=Sea&row=0.0625/1/12.5&type=Leaf&row=1/1/0.333333333333";
  const tab = await openParty(`${site}#types?${chart}`);
  await tab.button("Leaf against Leaf: 0.333").focus();
  await expectWholeNumbers(page);
  await page.goto("about:blank");
  await openParty(`${site}#types?format=1&embed=editable&${chart}&end`);
  await expectWholeNumbers(page);
});

test("so do Luck and the Planner", async ({ page, site }) => {
  await page.goto(`${site}#luck?hit=12.345678%25&walk=yes&observed=15+of+24`);
  await expect(new Duel(page).button("Copy Results")).toBeEnabled();
  await expectWholeNumbers(page);

  await page.goto(`${site}#planner`);
  const planner = new Party(page);
  await page.getByText("Your own game", { exact: true }).click();
  await planner.enter({ "Stage 1, shield": "125 at 12.5%", "Upgrade 1, shield": "125000000" });
  await expectWholeNumbers(page);
});
