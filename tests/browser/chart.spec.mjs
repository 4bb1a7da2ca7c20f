import { expect, test } from "../support/fixtures.mjs";

/** How many of the canvas's pixels are blue and orange, and the mean height of each, from 0 at the top. */
function inks(page) {
  return page.locator(".plot canvas").evaluate((canvas) => {
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const found = { blue: { area: 0, y: 0 }, orange: { area: 0, y: 0 } };
    for (let at = 0; at < data.length; at += 4) {
      const warmth = data[at + 3] > 40 ? data[at] - data[at + 2] : 0;
      if (Math.abs(warmth) < 100) continue;
      const ink = warmth < 0 ? found.blue : found.orange;
      ink.area += 1 / (width * height);
      ink.y += Math.floor(at / 4 / width) / height / (width * height);
    }
    for (const ink of Object.values(found)) ink.y /= ink.area;
    return found;
  });
}

const orangeToBlue = async (page) => {
  const { blue, orange } = await inks(page);
  return orange.area / blue.area;
};

test("by round, the favourite's curve rises above the underdog's", async ({ duel, page }) => {
  const { blue, orange } = await inks(page);
  expect(orange.y).toBeLessThan(blue.y - 0.2);
  expect(orange.area / blue.area).toBeGreaterThan(2.3);
  expect(orange.area / blue.area).toBeLessThan(3.3);
  await duel.button("Swap sides").click();
  await expect.poll(() => orangeToBlue(page)).toBeLessThan(0.45);
});

test("the other views draw the estimate, and bars in proportion to the wins", async ({ duel, page }) => {
  await duel.button("By battles").click();
  await expect.poll(async () => (await inks(page)).blue.area).toBe(0);
  expect((await inks(page)).orange.area).toBeGreaterThan(0.02);
  await duel.button("Battle length").click();
  await expect.poll(() => orangeToBlue(page)).toBeCloseTo(80.4 / 19.6, 0);
});

test("hover and the arrow keys read out a point, and the table has them all", async ({ duel, page }) => {
  const plot = page.locator(".plot");
  await plot.hover({ position: { x: 60, y: 100 } });
  await expect(plot).toContainText("Round: 0");
  for (let step = 0; step < 3; step++) await plot.press("ArrowRight");
  await expect(plot).toHaveText(
    /Round: 3.*Warrior has won 10\.6%.*Still fighting 47\.3%.*Guardian has won 42\.2%/,
  );
  await duel.unfold("The chart as a table");
  await expect(page.getByRole("row", { name: "4 16.8% 15.2% 68.0%" })).toBeVisible();
});

test("it follows the theme", async ({ duel, page }) => {
  const has = (colour) =>
    page.locator(".plot canvas").evaluate((canvas, colour) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(colour);
    }, colour);
  const [lightBlue, darkBlue] = [0xffdb6f2a, 0xffffa062];
  expect([await has(lightBlue), await has(darkBlue)]).toEqual([true, false]);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => has(darkBlue)).toBe(true);
  await duel.button("Use the light theme").click();
  await expect.poll(() => has(darkBlue)).toBe(false);
});

test.describe("on a dense touch screen", () => {
  test.use({ deviceScaleFactor: 3, hasTouch: true });

  test("it has a pixel for each of the screen's at any size, and reads out a tap", async ({ duel, page }) => {
    const canvas = duel.results.locator("canvas");
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 900 });
      await expect.poll(() => canvas.evaluate((it) => it.width / it.clientWidth)).toBeCloseTo(3, 1);
      expect((await inks(page)).blue.area).toBeGreaterThan(0.02);
    }
    await page.locator(".plot").tap();
    await expect(page.locator(".read-out")).toContainText("Still fighting");
  });
});
