import { test } from "../support/fixtures.mjs";
import { expectSound } from "../support/quality.mjs";

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1280, 360]) {
    test(`${colorScheme} at ${width} px: axe finds nothing, and nothing scrolls sideways`, async ({
      page,
      open,
    }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      const duel = await open();
      const check = () => expectSound(page);
      await duel.reaches("done");
      await check();

      await duel.button("Archer vs Knight").click();
      await duel.field("Name", "A").fill("W".repeat(100));
      await duel.fighter("B", "1e12/1e12/1e12/1e12");
      for (const fold of [/^Rules/, "How it is calculated", "How to read", "as a table"])
        await duel.unfold(fold);
      await duel.field("Attack", "A").fill("x".repeat(50));
      await check();
    });
  }
}
