import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** axe finds nothing within `selector`, and the page does not scroll sideways. */
export async function expectSound(page, selector = "html") {
  expect((await new AxeBuilder({ page }).include(selector).analyze()).violations).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize().width);
}
