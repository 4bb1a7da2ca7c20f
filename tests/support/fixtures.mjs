import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { ROOT, SITE, serve } from "./server.mjs";

export { expect };

/** What the command line prints. */
export const oddsmith = (...words) =>
  execFileSync(join(ROOT, "target/debug/oddsmith"), words, { encoding: "utf8" });

/** The Duel tab, in a page or a frame. */
export class Duel {
  constructor(scope) {
    this.scope = scope;
    this.verdict = scope.locator("#verdict");
    this.results = scope.getByRole("region", { name: "Results" });
    this.run = scope.locator(".run");
  }

  button(name) {
    return this.scope.getByRole("button", { name, exact: true });
  }

  /** `field("Attack", "A")`, or `field("Seed")`. */
  field(label, side) {
    const within = side ? this.scope.getByRole("group", { name: `Fighter ${side}` }) : this.scope;
    return within.getByLabel(label, { exact: true });
  }

  row(name) {
    return this.scope.locator(".figures").getByRole("row", { name }).getByRole("cell");
  }

  async unfold(title) {
    // A tab is drawn a moment after its link is clicked, and `count` does not wait.
    await this.scope.locator("summary", { hasText: title }).first().waitFor({ state: "attached" });
    const fold = this.scope.locator("details:not([open]) > summary", { hasText: title });
    if (await fold.count()) await fold.click();
  }

  async fighter(side, stats) {
    for (const [at, stat] of stats.split("/").entries()) {
      await this.field(["Attack", "Defense", "Speed", "HP"][at], side).fill(stat);
    }
  }

  async set(fields) {
    await this.unfold(/^Rules/);
    for (const [label, text] of Object.entries(fields)) await this.field(label).fill(text);
  }

  reaches(state) {
    return expect(this.run).toHaveAttribute("data-state", state, { timeout: 60_000 });
  }

  async calculate() {
    await this.button("Calculate Battle").click();
    await this.reaches("done");
  }

  async seed() {
    return (await this.run.innerText()).match(/seed\s(\d+)/)[1];
  }
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export const setCores = (page, cores) =>
  page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);

export const test = base.extend({
  permissions: ["clipboard-read", "clipboard-write"],
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern to find a fixture's needs.
    async ({}, use) => {
      const server = await serve(SITE);
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
  /** Opens the page, once a test has prepared it. */
  open: ({ page, site }, use) =>
    use(async (address = site) => {
      await page.goto(address);
      const duel = new Duel(page);
      await duel.verdict.waitFor();
      return duel;
    }),
  duel: async ({ open }, use) => {
    const duel = await open();
    await duel.reaches("done");
    await use(duel);
  },
});
