import { expect, test } from "../support/fixtures.mjs";

test("a visitor sees a filled form and its result without a click", async ({ duel }) => {
  await expect(duel.field("HP", "A")).toHaveValue("120");
  await expect(duel.verdict).toHaveText("Guardian wins 80.4% of battles");
  await expect(duel.row("Wins exact")).toHaveText(["19.6%", "80.4%"]);
  await expect(duel.row("Wins simulated")).toHaveText([
    /^(19|20)\.\d% ±0\.[23]$/,
    /^(79|80|81)\.\d% ±0\.[23]$/,
  ]);
  await expect(duel.row("Hit chance")).toHaveText(["57.1%", "75.0%"]);
  await expect(duel.row("Damage per hit")).toHaveText(["36.0", "51.0"]);
  await expect(duel.row("Turns to win")).toHaveText(["3.65", "3.68"]);
  await expect(duel.run).toHaveText(/^100,000 battles · .* a second · seed\s\d+$/);
});

test("every rule changes the exact odds as it is typed", async ({ duel }) => {
  const wins = duel.row("Wins exact").first();
  await duel.set({ "Miss chance": "5%", Evasion: "0.3" });
  await expect(wins).toHaveText("23.4%");
  await duel.set({ "Miss chance": "0", Evasion: "0", "Flat defense": "0.5" });
  await expect(wins).toHaveText("54.9%");
  await duel.set({ "Flat defense": "", "Round limit": "3" });
  await expect(duel.row("Draws exact")).toHaveText(["47.3%"]);
  await duel.set({ "Round limit": "10k" });
  await duel.field("Turn order").selectOption("Rolled initiative");
  await expect(wins).toHaveText("28.6%");
  await duel.field("Turn order").selectOption("Speed gauge");
  await expect(wins).toHaveText("17.8%");
  await duel.set({ "Critical chance": "50%", "Critical multiplier": "3" });
  await expect(wins).not.toHaveText("17.8%");
  await expect(duel.row("Damage per hit")).toHaveText(["72.0", "102.0"]);
  await duel.field("Luck").selectOption("deck");
  await expect(duel.results).toContainText("Simulated only");
  await expect(wins).toHaveCount(0);
});

test("the Archer's working shows why it has no hope", async ({ duel, page }) => {
  await duel.button("Archer vs Knight").click();
  await expect(duel.verdict).toHaveText("Knight wins over 99.9999% of battles");
  await duel.unfold("How it is calculated");
  await expect(page.getByText("150 ÷ (12 to 16): 10 to 13 hits")).toBeVisible();
  await expect(page.getByText("Knight has to miss at least 9 times")).toBeVisible();
});

test("swapping sides swaps the odds", async ({ duel }) => {
  await duel.button("Swap sides").click();
  await expect(duel.field("Name", "A")).toHaveValue("Guardian");
  await expect(duel.row("Wins exact")).toHaveText(["80.4%", "19.6%"]);
});

test("presets and a reset can be undone, and redone", async ({ duel }) => {
  await duel.field("Attack", "A").fill("99");
  await duel.button("Duelist vs Brute").click();
  await duel.button("Reset Defaults").click();
  await expect(duel.field("Attack", "A")).toHaveValue("80");
  await duel.button("Undo").first().click();
  await expect(duel.verdict).toContainText(/Duelist|Brute/);
  await duel.button("Undo").click();
  await expect(duel.field("Attack", "A")).toHaveValue("99");
  await duel.button("Redo").click({ clickCount: 2 });
  await expect(duel.field("Attack", "A")).toHaveValue("80");
});

test("a mistake is explained under its field, and nothing else changes", async ({ duel }) => {
  const attack = duel.field("Attack", "A");
  for (const [text, cause] of [
    ["", "Enter"],
    ["-5", "negative"],
    ["abc", "not a number"],
    ["1e13", "too large"],
  ]) {
    await attack.fill(text);
    await expect(attack).toHaveAccessibleDescription(new RegExp(`${cause}.* a number from 0 to 1 trillion`));
    await expect(attack).toHaveAttribute("aria-invalid", "true");
  }
  await expect(duel.field("Defense", "A")).toHaveValue("20");
  await expect(duel.results).toContainText("Stale");
  await expect(duel.verdict).toHaveText("Guardian wins 80.4% of battles");
  await duel.button("Calculate Battle").click();
  await expect(attack).toBeFocused();
  await attack.fill("80");
  await expect(duel.results).not.toContainText("Stale");
});

test("the exact odds do not wait for a mistake in the simulation's fields", async ({ duel }) => {
  await duel.field("Simulations").fill("");
  await duel.field("Attack", "A").fill("200");
  await expect(duel.verdict).toContainText("Warrior wins");
  await expect(duel.row("Wins simulated, stale")).toHaveCount(2);
});

test("the form survives a reload as it was typed, mistakes and all", async ({ duel, page }) => {
  await duel.field("Name", "B").fill("<b>Zoë & 勇者</b>");
  await duel.field("HP", "A").fill("1.2k");
  await duel.set({ "Miss chance": "lots" });
  await duel.field("Turn order").selectOption("Speed gauge");
  await page.reload();
  await expect(duel.field("Name", "B")).toHaveValue("<b>Zoë & 勇者</b>");
  await expect(duel.field("HP", "A")).toHaveValue("1.2k");
  await expect(duel.field("HP", "A")).toHaveAccessibleDescription("Read as 1200");
  await expect(duel.field("Turn order")).toHaveValue("gauge");
  await duel.button("Calculate Battle").click();
  await expect(duel.field("Miss chance")).toBeFocused();
  await duel.field("Miss chance").fill("0");
  await expect(duel.results.getByRole("columnheader", { name: "<b>Zoë & 勇者</b>" })).toBeVisible();
});

test("a defense of 100 is pointed out, with flat defense on offer", async ({ duel }) => {
  await duel.field("Defense", "B").fill("120");
  await expect(duel.results).toContainText("cuts Warrior’s damage to 1");
  await duel.button("Use flat defense").click();
  await expect(duel.row("Damage per hit").first()).toHaveText("24.0");
});

test.describe("in German", () => {
  test.use({ locale: "de-DE" });

  test("a point groups thousands and a comma marks decimals", async ({ duel }) => {
    await expect(duel.run).toContainText("100,000 battles");
    await duel.field("HP", "A").fill("1.200");
    await expect(duel.field("HP", "A")).toHaveAccessibleDescription("Read as 1200");
    await duel.field("HP", "A").fill("1,200");
    await expect(duel.field("HP", "A")).toHaveAccessibleDescription("Read as 1,2");
  });
});
