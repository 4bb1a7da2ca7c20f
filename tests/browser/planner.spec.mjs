import { expect } from "@playwright/test";
import { oddsmith } from "../support/fixtures.mjs";
import { Party } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";
import { copied, downloaded, test } from "../support/sharing.mjs";

const verdict = (scope) => scope.locator(".outcome:not(.stale) .verdict h2");

test("a plan follows the inventory, which is kept, and questions are answered", async ({
  page,
  site,
  blog,
}) => {
  await page.setViewportSize({ width: 360, height: 900 });
  await page.goto(`${site}#planner`);
  const tab = new Party(page);
  await expect(verdict(page)).toHaveText("6 minutes: 2 runs of stage 2 and 1 run of stage 6");
  await tab.enter({ shield: "4", "Highest stage cleared": "3" });
  await page.reload();
  await expect(verdict(page)).toHaveText("4 minutes: 4 runs of stage 2");

  await tab.enter({ "Your question": "can i upgrade to figh" });
  await tab.press("Can I upgrade to fighter?");
  await expect(page.locator(".answer")).toHaveText(
    "No: you still need 4 magic and 12 attack to upgrade to fighter.",
  );
  await tab.unfold("Your own game");
  await expectSound(page);

  const link = await copied(page, tab.button("Copy Link"));
  expect(oddsmith("plan", link)).toContain("4 minutes: 4 runs of stage 2");
  const [frame] = await blog.post(
    `<iframe src="${link.replace("format=1", "format=1&embed=editable")}"></iframe>`,
  );
  await frame.field("attack").fill("8");
  await expect(verdict(frame.scope)).toHaveText("4 minutes: 4 runs of stage 1");
});

test("an own game is pasted, mended, given a win chance from a saved battle, and saved", async ({
  page,
  site,
  blog,
}, info) => {
  await page.goto(`${site}#party?preset=dragon&runs=100`);
  const tab = new Party(page);
  await tab.press("Saves…", "Save", "Close");
  await page.getByRole("link", { name: "Planner" }).click();
  await verdict(page).waitFor();
  await tab.unfold("Your own game");
  await tab.press("Spreadsheet…");
  await tab.enter({
    "Paste the cells, with their headings": "Stage\tEnergy\tscale\n<i>Lair\t10\t2\n\nUpgrade\tscale\nMail\t9",
  });
  await tab.press("Load");
  await expect(verdict(page)).toHaveText("50 energy: 5 runs of <i>Lair");
  await tab.enter({ "Stage 1, energy": "0" });
  await expect(tab.field("Stage 1, energy")).toHaveAccessibleDescription(/cannot cost nothing/);
  await tab.enter({ "Stage 1, energy": "10" });
  await tab.press("Simulate and take");
  await expect(page.getByText("A plan that is 90% sure")).toBeVisible();

  await blog.upload("game.toml", (await downloaded(page, tab.button("Save as a file"))).bytes);
  expect(oddsmith("plan", "mail", "--game", info.outputPath("game.toml"))).toContain(
    await verdict(page).innerText(),
  );
  await tab.press("Reset");
  await expect(verdict(page)).toContainText("6 minutes");
  await tab.field("Load a file…").setInputFiles(info.outputPath("game.toml"));
  await expect(verdict(page)).toContainText("with average luck");
});
