import { expect, test } from "../support/party.mjs";
import { expectSound } from "../support/quality.mjs";

for (const width of [1280, 360]) {
  test(`squads is played to its end by clicks, with an undo on the way, at ${width} px`, async ({
    page,
    site,
    openParty,
  }) => {
    test.slow();
    await page.setViewportSize({ width, height: 900 });
    const play = await (await openParty(`${site}#party?preset=squads&runs=200`)).view("Play");
    const [prompt, actions, aims] = ["#choosing b", ".hand button:enabled", ".aim"].map((it) =>
      play.scope.locator(it),
    );
    const choose = async () => {
      const action = actions.filter({ hasNotText: /^(Swap|Rally|Mend|Corrode)/ }).first();
      const isDirect = /^(Rest|Wait)/.test(await action.innerText());
      await action.click();
      if (!isDirect) await aims.first().click();
      if (await play.button("Skip ahead").isVisible()) await play.scope.getByRole("slider").press("End");
    };
    await play.press("Play as Blue", "Got it");
    await expect(play.scope.locator(".chance")).toContainText(/Your chance to win: \d+%/);
    await play.scope.getByLabel("Show each choice").check();
    await play.press(/^Rockslide/);
    await expect(aims.first()).toContainText(/×2 · \d+ to \d+ damage · 90% to hit · wins \d+%/);
    await expectSound(page, "#view");
    await play.scope.getByLabel("Show each choice").uncheck();
    await play.press("Back");
    await expect(aims).toHaveCount(0);

    await choose();
    await choose();
    await expect(play.scope.locator(".log")).toContainText("Cobblemole uses Tackle");
    for (const name of ["Duel", "Party"]) await page.getByRole("link", { name, exact: true }).click();
    await expect(play.scope.locator(".log")).toContainText("Cobblemole uses Tackle");
    await play.press("Undo the round");
    await expect(prompt).toHaveText("What does Cobblemole do?");
    await expect(play.scope.locator(".log")).not.toContainText("uses");

    while ((await prompt.innerText()) !== "The battle is over.") await choose();
    await expect(play.scope.locator(".telling")).toHaveText(/^(Blue|Orange) wins\.$/);
    await expect(play.scope.getByRole("img")).toHaveAccessibleName(
      /How the battle turned.*The largest swing/,
    );
  });
}
