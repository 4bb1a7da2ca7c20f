import { readFile, writeFile } from "node:fs/promises";
import { test as base, clipboard, Duel, expect, oddsmith } from "./fixtures.mjs";

export { expect } from "./fixtures.mjs";

/** The Party tab, in a page or a frame. */
export class Party extends Duel {
  /** `at("Priest", "Tactic 1")`: what is inside those groups. A card is opened. */
  async at(card, ...groups) {
    await this.toForm();
    const group = (scope, name) => scope.getByRole("group", { name, exact: true });
    let scope = group(this.scope.locator(".cards"), card).first();
    const head = scope.locator("> .card-head");
    if ((await head.getAttribute("aria-expanded")) === "false") await head.click();
    for (const name of groups) scope = group(scope, name);
    return new Party(scope);
  }

  field(label) {
    return this.scope.getByLabel(label, { exact: true }).and(this.scope.locator("input, select, textarea"));
  }

  /** On a narrow screen, a view takes the form's place. */
  async toForm() {
    if (await this.button("Edit the scenario").isVisible()) await this.press("Edit the scenario");
  }

  tab(name) {
    return this.scope.getByRole("tab", { name, exact: true });
  }

  /** Opens a view of the results, and gives what is inside it. */
  async view(name) {
    await this.tab(name).click();
    return new Party(this.scope.getByRole("tabpanel", { name, exact: true }));
  }

  async section(name) {
    await this.toForm();
    await this.scope.getByRole("group", { name: "Sections" }).getByRole("button", { name }).click();
  }

  /** Types in each field, or picks in each drop-down. */
  async enter(fields) {
    for (const [label, text] of Object.entries(fields)) {
      const field = this.field(label).first();
      if (await field.evaluate((it) => it.tagName === "SELECT")) await field.selectOption({ label: text });
      else {
        // By its handle, since typing a name changes what the card is called.
        const box = await field.elementHandle();
        await box.fill(text);
        await box.evaluate((it) => it.blur());
      }
    }
  }

  async press(...names) {
    for (const name of names) await this.button(name).first().click();
  }

  async start(name) {
    await this.press("New…");
    await this.scope.getByRole("dialog").getByRole("button", { name }).click();
  }

  async text() {
    await this.section("Text");
    return this.field("The scenario as text").inputValue();
  }

  /** Once the figures are of the scenario as it now is. */
  async settles() {
    const run = this.scope.locator(".results:not(.stale) .running .run[data-state=done]");
    await run.waitFor({ state: "attached", timeout: 60_000 });
  }
}

export const test = base.extend({
  openParty: ({ page, site }, use) =>
    use(async (address = `${site}#party`, tab = page) => {
      await tab.goto(address);
      const party = new Party(tab);
      await party.verdict.waitFor();
      return party;
    }),
  party: async ({ openParty }, use) => use(await openParty()),
  /** Copies the link and opens it in another browser, which must come to the same verdict. */
  followLink: ({ browser, page, openParty }, use) =>
    use(async (party) => {
      await party.settles();
      const verdict = await party.verdict.innerText();
      await party.press("Copy Link");
      const link = await clipboard(page);
      const elsewhere = await openParty(link, await browser.newPage());
      await elsewhere.settles();
      await expect(elsewhere.verdict).toHaveText(verdict);
      return { link, verdict, elsewhere };
    }),
  /** The downloaded file, with its figures on the page and on the command line. */
  runDownload: ({ page }, use, info) =>
    use(async (party) => {
      await party.settles();
      await party.view("Odds");
      const saved = async (name) => {
        const [download] = await Promise.all([page.waitForEvent("download"), party.press(name)]);
        return readFile(await download.path(), "utf8");
      };
      const [file, text] = [info.outputPath("fight.toml"), await saved("Download")];
      await writeFile(file, text);
      await party.press("Share");
      const shown = JSON.parse(await saved("Download JSON"));
      const flags = `--variants --json --runs ${shown.simulated.battles} --seed ${await party.seed()}`;
      return { text, shown, printed: JSON.parse(oddsmith("battle", file, ...flags.split(" "))) };
    }),
});
