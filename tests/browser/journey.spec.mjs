import { clipboard, oddsmith } from "../support/fixtures.mjs";
import { expect, Party, test } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";
import { downloaded } from "../support/sharing.mjs";

const DUNGEON = "#party?preset=dungeon&runs=200&seed=3";
const printed = (command) => JSON.parse(oddsmith(...`${command} --runs 200 --seed 3 --json`.split(" ")));

test("a journey has the command line's figures, in its tables, its charts and its JSON", async ({
  page,
  site,
  openParty,
}) => {
  const party = await openParty(site + DUNGEON);
  const report = printed("journey dungeon --variants");
  await party.settles();
  await expect(party.verdict).toHaveText(report.verdict.text);
  await party.press("Share");
  expect(JSON.parse((await downloaded(page, party.button("Download JSON"))).bytes)).toEqual(report);

  const chart = party.results.getByRole("img");
  await expect(chart).toHaveAccessibleName(/getting through each step/);
  await party.press("Where it ends");
  await expect(chart).toHaveAccessibleName(/Where journeys end/);
  await party.press("What is left");
  await party.enter({ "Of what": "Potion" });
  await expect(chart).toHaveAccessibleName(/Potion/);

  const steps = (await party.view("Steps")).scope;
  await expect(steps.getByRole("region")).toHaveCount(4);
  await expect(steps.getByRole("region", { name: "Getting through" }).getByRole("rowheader")).toHaveText(
    report.steps.map((step, at) => `${at + 1}. ${step.name}`),
  );
  await expect((await party.view("Variants")).scope.getByRole("rowheader")).toHaveText([
    "Base",
    ...report.variants.map((variant) => variant.name),
  ]);
});

test("a journey's link, picture and frame give the same verdict", async ({
  page,
  site,
  openParty,
  followLink,
}) => {
  const party = await openParty(site + DUNGEON);
  const { link, verdict, elsewhere } = await followLink(party);
  await elsewhere.scope.close();
  expect(oddsmith("journey", link)).toContain(verdict);
  await party.press("Copy Results");
  expect(await clipboard(page)).toContain(verdict);

  await party.press("Share", "Picture…");
  await expect(page.getByRole("dialog").getByRole("img")).toHaveAttribute("alt", /gets through/);
  await party.press("Close", "Embed…");
  const frame = new Party(page.frameLocator("iframe"));
  await frame.settles();
  await expect(frame.verdict).toHaveText(verdict);
  await frame.enter({ HP: "1" });
  await expect(frame.verdict).not.toHaveText(verdict);
});

test("the picker goes to an encounter and back, in the base even while a variant is edited", async ({
  site,
  openParty,
}) => {
  const party = await openParty(`${site}${DUNGEON}&variant=0`);
  await party.enter({ "Results of": "The Tide Abbot" });
  await expect(party.results.getByRole("columnheader", { name: "The Tide Abbot" })).toBeVisible();
  await expect(party.tab("Units")).toBeVisible();
  await expect(party.tab("Steps")).toHaveCount(0);
  const text = await party.text();
  expect(text).toContain('[fight]\nencounter = "abbot"');
  expect(text).not.toContain("fight.encounter");

  await party.enter({ "Results of": "The whole journey" });
  await expect(party.verdict).toContainText("gets through");
  expect(await party.text()).toBe(oddsmith("preset", "dungeon"));
});

test("the picker is there only when there is something to pick, and clears a level", async ({
  page,
  site,
  openParty,
}) => {
  const party = await openParty(`${site}#party?preset=boss&runs=200&seed=3&set=fight.level=14`);
  await party.settles();
  await expect(party.verdict).toHaveText(printed("battle boss --set fight.level=14").verdict.text);
  await expect(page.locator(".picker")).toHaveText("Party at level 14");
  await party.press("Use the party’s own levels");
  await expect(party.verdict).toHaveText(printed("battle boss").verdict.text);
  await expect(page.locator(".picker")).toHaveCount(0);
  await expect(party.tab("Difficulty")).toBeVisible();
  await party.start("Four against");
  await expect(party.tab("Difficulty")).toHaveCount(0);
});

test("Replay follows the command line's journey from its first leg to its last", async ({
  page,
  site,
  openParty,
}) => {
  const { legs } = printed("journey dungeon --replay loss").replay;
  const party = await openParty(`${site}${DUNGEON}&view=replay-lost`);
  const [parts, telling] = [party.field("Part of the journey"), page.locator(".telling")];
  await expect(parts.getByRole("option")).toHaveText(
    legs.map((leg) => leg.title),
    { timeout: 60_000 },
  );

  await page.getByRole("slider").press("End");
  await party.press("Step forward", "Step forward");
  await expect(parts).toHaveValue("1");
  await expect(telling).toHaveText(legs[1].log[0].text);
  await party.press("Step back", "Step back");
  await expect(telling).toHaveText(legs[0].log.at(-1).text);

  await parts.selectOption({ index: legs.length - 1 });
  await party.press("Previous part");
  await page.getByRole("slider").press("End");
  await party.enter({ Pace: "Very fast" });
  await party.press("Play");
  await expect(telling).toHaveText("The journey ends here.", { timeout: 60_000 });
  await expect(party.button("Step forward")).toBeDisabled();
});

test("a journey is run fewer times than a fight, and says how many battles that was", async ({ party }) => {
  await party.start("Drowned Belfry");
  await party.section("Rules");
  await expect(party.field("Simulations")).toHaveAttribute("placeholder", "5,000");
  await party.enter({ Simulations: "200" });
  await expect(party.run).toContainText(/^200 journeys \([\d,]+ battles\)/);
  await party.enter({ "Results of": "Bilge rats" });
  await expect(party.field("Simulations")).toHaveAttribute("placeholder", "20,000");
});

test("Play on a journey asks for one of its encounters", async ({ site, openParty }) => {
  const party = await openParty(site + DUNGEON);
  const play = await party.view("Play");
  await expect(play.scope).toContainText("Play is for one fight");
  await play.enter({ "Encounter to play": "Mud crabs" });
  await play.press("Open its fight", "Play as Party");
  await expect(play.scope.locator(".stage .b")).toContainText("Mud crab 2");
  await expect(party.field("Results of").locator(":checked")).toHaveText("Mud crabs");
});

test("a journey's views fit 320 px and pass axe", async ({ page, site, openParty }) => {
  test.slow();
  await page.setViewportSize({ width: 320, height: 800 });
  const party = await openParty(site + DUNGEON);
  await party.settles();
  for (const name of ["Odds", "Steps", "Variants", "Play", "Replay"]) {
    await party.view(name);
    if (name === "Replay") await party.press("Next part");
    await expectSound(page, "#party-results");
  }
});
