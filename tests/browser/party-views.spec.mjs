import { clipboard, oddsmith } from "../support/fixtures.mjs";
import { expect, Party, test } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";

const BOSS = "#party?preset=boss&runs=300&seed=4";
const SCREENS = [
  { width: 1280, height: 720 },
  { width: 360, height: 640 },
];

/** Whether all of it is in the window, with nothing lying over its middle. */
const isInSight = (element) => {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  const above = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return top >= 0 && bottom <= innerHeight && element.contains(above);
};
const expectInSight = (locator) => expect.poll(() => locator.evaluate(isInSight)).toBe(true);

for (const screen of SCREENS) {
  test.describe(`at ${screen.width} px`, () => {
    test.use({ viewport: screen });

    test("the verdict and every tab are in sight from the form and from the foot of each view", async ({
      page,
      party,
    }) => {
      const tabs = page.getByRole("tab");
      const expectAllInSight = async () => {
        for (const part of [party.verdict, ...(await tabs.all())]) await expectInSight(part);
      };
      await party.settles();
      await expect(tabs).toHaveText(["Odds", "Units", "Variants", "Best play", "Play", "Replay", "What if"]);
      await expectAllInSight();
      await (await party.at("Dragon")).field("HP").focus();
      await expectAllInSight();
      for (const [name, last] of [
        ["Odds", "Copy Link"],
        ["Variants", "Copy Link"],
        ["Replay", "Copy Link"],
        ["What if", "Find the value"],
      ]) {
        const button = (await party.view(name)).button(last);
        await button.focus();
        await expectInSight(button);
        await expectAllInSight();
      }
    });

    test("a link opens on the view that it was copied from", async ({ page, site, openParty, browser }) => {
      const party = await openParty(site + BOSS);
      await party.settles();
      await (await party.view("Replay")).press("Lost", "Copy Link");
      const link = await clipboard(page);
      await expect(page).toHaveURL(/view=replay-lost/);
      expect(oddsmith("battle", link)).toContain(await party.verdict.innerText());

      const elsewhere = await openParty(link, await browser.newPage({ viewport: screen }));
      await expect(elsewhere.tab("Replay")).toHaveAttribute("aria-selected", "true");
      await expect(elsewhere.button("Lost")).toHaveAttribute("aria-pressed", "true");
      await expectInSight(elsewhere.button("Step forward"));
      await elsewhere.scope.close();
    });

    test("a link to a question opens with its answer in sight", async ({ page, site }) => {
      await page.goto(`${site}#party?preset=dragon&runs=200&if.ask=solve&if.margin=10%25`);
      const panel = new Party(page.locator(".what-if"));
      await panel.reaches("done");
      await expectInSight(panel.scope.locator(".verdict h2"));
      await expectInSight(page.locator("#verdict"));
    });
  });
}

test("the arrow keys go through the views, and a reload comes back to the open one", async ({
  page,
  party,
}) => {
  await party.tab("Odds").focus();
  for (const [key, name] of [
    ["ArrowRight", "Units"],
    ["End", "What if"],
    ["ArrowRight", "Odds"],
    ["ArrowLeft", "What if"],
    ["ArrowLeft", "Replay"],
  ]) {
    await page.keyboard.press(key);
    await expect(party.tab(name)).toBeFocused();
    await expect(page.getByRole("tabpanel", { name })).toBeVisible();
  }
  await page.keyboard.press("Tab");
  await expect(party.button("Typical")).toBeFocused();
  await page.reload();
  await expect(page.getByRole("tabpanel", { name: "Replay" })).toBeVisible();
});

test("a link to a view that does not exist says so, and opens on the odds", async ({
  page,
  site,
  openParty,
}) => {
  const party = await openParty(`${site}${BOSS}&view=repaly`);
  await expect(page.locator(".notice")).toContainText("No view “repaly”. Did you mean “replay”?");
  await expect(party.tab("Odds")).toHaveAttribute("aria-selected", "true");
});

test("on a phone, the way back from a view and a mistake both lead to their place in the form", async ({
  page,
  party,
}) => {
  await page.setViewportSize(SCREENS[1]);
  const hp = (await party.at("Dragon")).field("HP");
  await hp.fill("2k +");
  await expectInSight(hp);
  await expectInSight(party.results.getByRole("button", { name: /^Dragon, HP:/ }));
  await party.view("Units");
  await expect(hp).toBeHidden();
  await party.press("Edit the scenario");
  await expectInSight(hp);

  await party.view("Odds");
  await party.results.getByRole("button", { name: /^Dragon, HP:/ }).click();
  await expect(hp).toBeFocused();
  await expectInSight(hp);
});

test("the sentences that say why are the command line's, and move nothing while a run goes on", async ({
  page,
  site,
  openParty,
}) => {
  const link = `${site}#party?preset=dragon&runs=5000&seed=1&set=variants=[]`;
  const party = await openParty(link);
  await party.settles();
  const sentences = await page.locator(".why p").allInnerTexts();
  expect(sentences.length).toBeGreaterThan(1);
  const printed = oddsmith("battle", link).replace(/\s+/g, " ");
  for (const sentence of sentences) expect(printed).toContain(sentence.replace(/\s+/g, " "));

  await party.section("Rules");
  const place = await party.tab("Odds").boundingBox();
  await party.enter({ Simulations: "1e9" });
  await party.reaches("running");
  await party.section("Units");
  // No side has lost a battle, so there is nothing to say.
  await (await party.at("Dragon")).enter({ HP: "1" });
  await expect(party.verdict).toContainText("Party wins");
  await party.reaches("running");
  await page.evaluate(() => scrollTo(0, 0));
  expect(await party.tab("Odds").boundingBox()).toEqual(place);

  await page.goto("about:blank");
  await (await openParty(`${link}&embed=results`)).settles();
  await expect(page.locator(".why p")).toHaveText(sentences);
});

for (const [colorScheme, width] of [
  ["light", 320],
  ["dark", 1280],
]) {
  test(`every view, ${colorScheme} at ${width} px: axe finds nothing, and nothing scrolls sideways`, async ({
    page,
    site,
    openParty,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const party = await openParty(`${site}${BOSS}&set=checks=[{min=0.1}]`);
    await party.settles();
    for (const name of await page.getByRole("tab").allInnerTexts()) {
      await party.view(name);
      await expectSound(page, "#party-results");
      const overflow = await page.locator(".results-body").evaluate((it) => it.scrollWidth - it.clientWidth);
      expect(overflow, name).toBe(0);
    }
  });
}
