import { clipboard, expect, oddsmith, setCores, test } from "../support/fixtures.mjs";

/** The words of a report, whether laid out for a chat or for a terminal. */
const figures = (text) => text.match(/[<>±]?\d[\d,.]*%?/g);

test("Enter runs again with a fresh seed, until one is kept", async ({ duel }) => {
  const first = await duel.seed();
  await duel.field("HP", "B").press("Enter");
  await expect.poll(() => duel.seed()).not.toBe(first);
  const second = await duel.seed();
  await duel.unfold(/^Rules/);
  await duel.button(`Keep seed ${second}`).click();
  await duel.calculate();
  expect(await duel.seed()).toBe(second);
});

for (const cores of [1, 2, 7]) {
  test(`${cores} workers give the command line's figures`, async ({ page, open }) => {
    await setCores(page, cores);
    const duel = await open();
    await duel.set({ Seed: "42", Simulations: "30M", "Critical chance": "10%" });
    await duel.calculate();
    expect(page.workers()).toHaveLength(cores);
    await duel.button("Copy Results").click();
    const printed = oddsmith("duel", "--seed", "42", "--runs", "30M", "--crit", "10%");
    expect(figures(await clipboard(page))).toEqual(figures(printed));
  });
}

test("until ±0.1% stops where the command line does", async ({ duel }) => {
  await duel.set({ Seed: "5" });
  await duel.field("Until ±0.1%").check();
  await duel.calculate();
  const { battles } = JSON.parse(oddsmith("duel", "--seed", "5", "--until", "0.1%", "--json")).simulated;
  await expect(duel.run).toContainText(`${battles.toLocaleString("en-US")} battles`);
  await expect(duel.field("Simulations")).toBeDisabled();
});

test("a long run waits for a click, fills in, and keeps what it has on Stop", async ({ duel, page }) => {
  await duel.set({ Simulations: "1e10", Seed: "3" });
  await expect(duel.row("Wins simulated, stale")).toHaveCount(2);
  await expect(duel.run).toContainText("press Calculate Battle");
  await duel.button("Calculate Battle").click();
  await expect(duel.run).toContainText(/\d,\d{3},\d{3} battles · .* a second/);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await duel.button("Stop").click();
  await duel.reaches("stopped");
  await expect(duel.run.locator("p")).toBeFocused();
  await expect.poll(() => page.workers().length).toBe(0);
  const battles = (await duel.run.innerText()).match(/Stopped after ([\d,]+) battles/)[1];
  await duel.button("Copy Results").click();
  expect(figures(await clipboard(page))).toEqual(figures(oddsmith("duel", "--seed", "3", "--runs", battles)));
});

test("2,000 hits are solved exactly, in a worker", async ({ duel }) => {
  await duel.fighter("A", "1000/1000/50/102000");
  await duel.fighter("B", "1000/1000/50/101000");
  const { exact } = JSON.parse(
    oddsmith("duel", "--a", "1k/1k/50/102k", "--b", "1k/1k/50/101k", "--runs", "1", "--json"),
  );
  await expect(duel.row("Wins exact").first()).toHaveText(`${(exact.a.win * 100).toFixed(1)}%`);
});

test("a fight that nobody can win is a draw, however many battles are asked for", async ({ duel }) => {
  await duel.set({ Simulations: "1e10", "Round limit": "1e6" });
  await duel.field("Attack", "A").fill("0");
  await duel.field("HP", "A").fill("1e12");
  await expect(duel.verdict).toHaveText("Nobody can win, so it is a draw");
  await expect(duel.run).toHaveText("No simulation is needed.");
  await expect(duel.row("Turns to win")).toHaveText(["–", "–"]);
});

test("Copy Results says so, and the text has inputs, rules, figures and seed", async ({ duel, page }) => {
  await duel.button("Copy Results").click();
  await expect(page.getByText("Copied", { exact: true })).toBeVisible();
  const text = await clipboard(page);
  expect(text).toContain("Warrior: attack 80 · defense 20 · speed 50 · HP 120");
  expect(text).toContain("Rules: faster goes first");
  expect(text).toContain("Wins, exact: Warrior 19.6% · Guardian 80.4%");
  expect(text).toContain(`seed ${await duel.seed()}`);
});
