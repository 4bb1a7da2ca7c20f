import { expect, oddsmith } from "../support/fixtures.mjs";
import { expectSound } from "../support/quality.mjs";
import { copied, downloaded, test } from "../support/sharing.mjs";

const GAMES = ["subtract", "fire-emblem", "dragon-quest", "pokemon", "rpg-maker", "d20"];

const verdictOf = (...flags) => JSON.parse(oddsmith("duel", "--json", "--runs", "1", ...flags)).verdict.text;
const formula = (page, label) =>
  page.getByRole("region", { name: "Your game" }).getByLabel(label, { exact: true });

test("each game opens on its example with the command line's odds, and fits a phone", async ({
  page,
  duel,
}) => {
  await page.setViewportSize({ width: 320, height: 800 });
  for (const game of GAMES) {
    await duel.field("Game").selectOption(game);
    await expect(duel.verdict).toHaveText(verdictOf("--game", game));
    await expect(page.getByText(/Leaves out/)).toBeVisible();
    await duel.reaches("done");
    await expectSound(page);
  }
  await duel.unfold("as a table");
  await duel.button("Damage").click();
  await expect(page.getByRole("heading", { name: "The damage of a hit" })).toBeVisible();
  await duel.button("Hits").click();
  await expect(page.locator(".chart-table")).toContainText("Owlbear");
  await duel.unfold("Replay");
  await duel.button("Step forward").click();
  await expect(page.locator(".telling")).toContainText(/Fighter|Owlbear/);
});

test("changing the game keeps an edited stat, and can be undone", async ({ duel }) => {
  await duel.field("HP", "A").fill("200");
  const before = await duel.verdict.innerText();
  await duel.field("Game").selectOption("pokemon");
  await expect(duel.verdict).toContainText(/Drake|Leviathan/);
  await expect(duel.field("HP", "A")).toHaveValue("200");
  await expect(duel.field("Attack", "A")).toHaveValue("150");
  await duel.button("Undo").first().click();
  await expect(duel.field("Game")).toHaveValue("classic");
  await expect(duel.verdict).toHaveText(before);
});

test("a designer goes from their own formula to a link and a file", async ({ page, duel, open }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await duel.field("Game").selectOption("Your own");
  await expect(duel.verdict).toHaveText("Guardian wins 80.4% of battles");
  await formula(page, "Hit chance").fill("90%");
  await formula(page, "Damage").fill("max(1, magic - target.ward");
  await expect(formula(page, "Damage")).toHaveAccessibleDescription(/\)/);
  await expect(duel.results).toContainText("Stale: Damage has a mistake.");
  await formula(page, "Damage").pressSequentially(") + 1d6");
  await expect(duel.field("Attack", "A")).toHaveCount(0);
  for (const side of ["A", "B"]) {
    await duel.field("Magic", side).fill("50");
    await duel.field("Ward", side).fill("4");
  }
  await expect(duel.row("Damage range")).toHaveText(["47–52", "47–52"]);
  await expect(duel.row("Fells the foe")).toHaveText([
    "41.7% in two hits, sure in three",
    "sure in three hits",
  ]);
  await duel.reaches("done");
  await expectSound(page);
  const verdict = await duel.verdict.innerText();

  const link = await copied(page, duel.button("Copy Link"));
  expect(verdictOf(link)).toBe(verdict);
  const file = await downloaded(page, duel.button("Save Game"));
  await duel.field("Game").selectOption("d20");
  await page.reload();
  await duel.field("Game").selectOption("Your own, as you left it");
  await expect(duel.verdict).toHaveText(verdict);

  await duel.button("Reset Defaults").click();
  await duel.field("Game").selectOption("Your own");
  const load = (buffer) =>
    page
      .locator(".own-game input[type=file]")
      .setInputFiles({ name: file.name, mimeType: "text/plain", buffer });
  await load(Buffer.from("[rules]\ndamge = 1"));
  await expect(page.getByText(/cannot be opened.*Did you mean “damage”/)).toBeVisible();
  await load(file.bytes);
  await expect(duel.verdict).toHaveText(verdict);

  await page.goto("about:blank");
  const embed = await open(`${link}&embed=editable`);
  await expect(embed.verdict).toHaveText(verdict);
  await embed.field("Ward", "A").fill("49");
  await expect(embed.verdict).toContainText("Warrior wins");
});

test("a formula that reads the HP left is simulated only", async ({ page, duel }) => {
  await duel.field("Game").selectOption("Your own");
  await formula(page, "Damage").fill("10 + target.hp / 4");
  await expect(duel.results).toContainText("Simulated only: a formula reads HP");
  await expect(duel.row("Wins exact")).toHaveCount(0);
  await duel.button("Damage").click();
  await expect(page.getByText("This chart needs a damage that can be worked out exactly.")).toBeVisible();
});

test("What if and its roster follow the game", async ({ page, duel }) => {
  await duel.unfold("What if");
  const panel = page.locator(".what-if");
  await panel.getByRole("button", { name: "Roster" }).click();
  await duel.field("Game").selectOption("d20");
  await expect(panel.locator(".outcome:not(.stale) .verdict h2")).toContainText("Tough");
  await panel.getByRole("button", { name: "Solve" }).click();
  await panel.getByLabel("Number to find").selectOption({ label: "Owlbear HP (59)" });
  await panel
    .getByRole("button", { name: /^Apply/ })
    .first()
    .click();
  await expect(duel.field("HP", "B")).not.toHaveValue("59");
});
