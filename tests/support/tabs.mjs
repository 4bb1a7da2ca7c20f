// Every place that keeps work, described alike so that one test can run against them all.
import { expect } from "@playwright/test";

const field = (label) => (page) => page.getByLabel(label, { exact: true }).and(page.locator("input")).first();
const PLANNER =
  "cleared=&question=&seed=0&unit=minutes&stages=Cave%091%091%0A&upgrades=Mail%09yes%0990%0A&materials=shield%09";

/** It is a fold on the Duel tab, and a view on the Party tab. */
export const openWhatIf = (page) =>
  page
    .getByRole("tab", { name: "What if" })
    .or(page.locator("summary", { hasText: "What if" }))
    .click();

const whatIf = (tab, fight) => ({
  name: `What if on ${tab}`,
  home: `#${tab}`,
  panel: ".what-if",
  field: field("Target"),
  text: (number) => `${number}%`,
  link: (number) => `#${tab}?${fight}&if.ask=solve&if.margin=10%25&if.target=${number}%25`,
});

/** `link(number)` is somebody's link that has `text(number)` in `field`. Numbers are from 10 to 99. */
export const PLACES = [
  { name: "Duel", home: "#duel", field: field("HP"), link: (number) => `#duel?a=80/20/50/${number}` },
  {
    name: "Party",
    home: "#party",
    field: field("Name of side A"),
    text: (number) => `Band${number}`,
    link: (number) => `#party?preset=dragon&runs=200&set=sides.a.name=%22Band${number}%22`,
  },
  {
    name: "Types",
    home: "#types",
    field: field("Name of type 1"),
    text: (number) => `Type${number}`,
    link: (number) => `#types?type=Type${number}&row=1/2&type=B&row=2/1`,
  },
  { name: "Luck", home: "#luck", field: field("Tries"), link: (number) => `#luck?tries=${number}` },
  {
    name: "Planner",
    home: "#planner",
    field: field("shield"),
    link: (number) => `#planner?${PLANNER}${number}`,
  },
  whatIf("duel", "a=80/20/50/120"),
  whatIf("party", "preset=dragon&runs=200"),
];

/** One of `PLACES` in one browser tab. */
export class Place {
  constructor(page, site, place) {
    Object.assign(this, { page, site, place, field: place.field(page), text: place.text ?? String });
    this.scope = page.locator(place.panel ?? "main");
    this.history = this.scope.locator(".history").first();
  }

  async visit() {
    await this.page.goto(this.site + this.place.home);
    await this.page.locator(".tab-head").waitFor();
    const isOpen = await this.page.locator(".what-if[open]").count();
    if (this.place.panel && !isOpen) await openWhatIf(this.page);
    await this.field.waitFor();
    return this;
  }

  async follow(number) {
    await this.page.goto(this.site + this.place.link(number));
    await this.shows(number);
  }

  async type(number) {
    await this.field.fill(this.text(number));
    await this.field.blur();
  }

  shows(number) {
    return expect(this.field).toHaveValue(this.text(number));
  }

  press(name) {
    return this.history.getByRole("button", { name: new RegExp(`^${name}`) }).click();
  }

  /** Opens the list, and gives its rows, newest first. */
  async recent() {
    await this.press("Recent");
    await this.history.locator(".choices").waitFor();
    return this.history.getByRole("listitem");
  }
}
