import { execFileSync } from "node:child_process";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import puppeteer from "puppeteer-core";
import { Duel, expect } from "../support/fixtures.mjs";
import { Party } from "../support/party.mjs";
import { ROOT, serve } from "../support/server.mjs";
import { test as base, copied, DIST, downloaded, openDialog } from "../support/sharing.mjs";

const FIGHT = "#duel?format=1&a=80/20/50/400&b=60/60/60/300&crit=0.1&order=rolled&seed=77&end";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern to find a fixture's needs.
  empty: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), "oddsmith-"));
    await use(folder);
    await rm(folder, { recursive: true });
  },
});

test("the single file works offline from file://, and packs itself again", async ({
  open,
  page,
  context,
  empty,
}) => {
  await context.setOffline(true);
  const duel = await open(pathToFileURL(join(DIST, "oddsmith.html")).href);
  await duel.field("HP", "A").fill("200");
  await duel.calculate();
  expect(page.workers()).toHaveLength(1);
  const wins = await duel.row("Wins simulated").allInnerTexts();

  const dialog = await openDialog(duel, "Embed…");
  await expect(new Duel(dialog.locator("iframe").contentFrame()).row("Wins simulated")).toHaveText(wins);
  await writeFile(
    join(empty, "fight.html"),
    (await downloaded(page, duel.button("Download the file"))).bytes,
  );
  await open(pathToFileURL(join(empty, "fight.html")).href);
  await expect(duel.row("Wins simulated")).toHaveText(wins);
});

test("the single file has the classes and monsters offline", async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(`${pathToFileURL(join(DIST, "oddsmith.html")).href}#party`);
  const party = new Party(page);
  await party.start("d20 encounter");
  await party.field("Add a monster").fill("owlbear");
  await party.field("Add a monster").press("Enter");
  await expect(party.field("How many of Owlbear")).toBeVisible();
  await party.settles();
  await expect(party.verdict).toContainText("A wipe in");
});

test("the zip holds the site, and works on a host without special headers", async ({ open, empty }) => {
  const files = unzipSync(await readFile(join(DIST, "oddsmith-site.zip")));
  expect(Object.keys(files).sort()).toEqual((await readdir(join(DIST, "site"))).sort());
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(empty, name), bytes);
  const server = await serve(empty, { under: "/a/b/", headers: {} });
  await (await open(server.url)).reaches("done");
  server.close();
});

test("the tarball gives the page's figures in Node and in a browser, with types", async ({
  open,
  page,
  site,
  empty,
}) => {
  const duel = await open(site + FIGHT);
  await duel.reaches("done");
  await duel.button("Share").click();
  const expected = JSON.parse((await downloaded(page, duel.button("Download JSON"))).bytes);

  const run = (program, ...words) => execFileSync(program, words, { cwd: empty, encoding: "utf8" });
  const tarball = (await readdir(DIST)).find((name) => name.endsWith(".tgz"));
  run("npm", "install", "--offline", "--prefix", ".", join(DIST, tarball));
  const request = JSON.stringify({ a: expected.a, b: expected.b, rules: expected.rules, seed: 77 });
  await writeFile(
    join(empty, "use.mts"),
    `import { duel, InputError, type DuelReport } from "oddsmith";
     const a = { attack: 1, defense: 1, speed: 1, hp: 5 };
     const report = await duel(${request});
     const typed: DuelReport = ${JSON.stringify(expected)};
     const places = (error: unknown) => error instanceof InputError && error.problems.map((it) => it.place);
     const refused = [
       await duel({ a: { ...a, hp: 0 }, b: a, rules: { miss: 2 } }).catch(places),
       await duel({ a, b: a, rules: { flat_defense: Number.NaN } }).catch((error) => error.message),
       // @ts-expect-error
       await duel({ a, b: { ...a, atack: 1 } }).catch(places),
     ];
     const stop = new AbortController();
     const stopped = await duel({ a, b: a, runs: 1e10 }, { signal: stop.signal, onProgress: (it) => it.battles > 0 && stop.abort() });
     console.log(JSON.stringify({ report, typed, refused, battles: stopped.simulated?.battles }));`,
  );
  run(
    join(ROOT, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "use.mts",
  );
  const { report, refused, battles } = JSON.parse(run(process.execPath, "use.mjs"));
  expect(report).toEqual(expected);
  expect(refused).toEqual([
    ["a.hp", "rules.miss"],
    "rules.flat_defense: invalid type: NaN, expected a number",
    ["b.atack"],
  ]);
  expect(battles).toBeLessThan(1e9);

  await writeFile(join(empty, "index.html"), "<!doctype html><title>Empty</title>");
  const server = await serve(empty);
  await page.goto(server.url);
  expect(
    await page.evaluate(`import("/node_modules/oddsmith/index.js").then((it) => it.duel(${request}))`),
  ).toEqual(expected);
  server.close();
});

test("the package runs a party battle to the command line's digits, and has the other tools", async ({
  empty,
}) => {
  const run = (program, ...words) => execFileSync(program, words, { cwd: empty, encoding: "utf8" });
  const tarball = (await readdir(DIST)).find((name) => name.endsWith(".tgz"));
  run("npm", "install", "--offline", "--prefix", ".", join(DIST, tarball));
  const flags = "battle boss --set sides.a.level=9 --variants --replay win --runs 3000 --seed 5 --json";
  const expected = JSON.parse(run(join(ROOT, "target/debug/oddsmith"), ...flags.split(" ")));
  const mapFlags = "difficulty boss --set units.lich.hp=900 --levels 4..7 --seed 5 --json";
  const expectedMap = JSON.parse(run(join(ROOT, "target/debug/oddsmith"), ...mapFlags.split(" ")));
  const bestFlags = "best dragon --effort 0.01 --seed 5 --json";
  const expectedBest = JSON.parse(run(join(ROOT, "target/debug/oddsmith"), ...bestFlags.split(" ")));
  await writeFile(
    join(empty, "party.mts"),
    `import { battle, best, difficulty, duel, luck, plan, preset, roster, whatIf, InputError, type BattleReport } from "oddsmith";
     const set = { "sides.a.level": 9 };
     const report = await battle({ scenario: await preset("boss"), set, variants: true, replay: "win", runs: 3000, seed: 5 });
     const typed: BattleReport = ${JSON.stringify(expected)};
     const scenario = { sides: { a: { units: ["a"] }, b: { units: ["b"] } }, units: { a: { hp: 1 }, b: { hp: -1 } } };
     const refused = await battle({ scenario }).catch((error) => error instanceof InputError && error.problems);
     const question = { solve: { dial: { path: "units.dragon.hp" }, target: 0.7 } };
     const others = [
       (await luck({ hit: 0.8, tries: 9, runs: 99 })).models?.two_rolls.rate,
       (await plan({ upgrades: ["knight"] })).best_mix?.minutes,
       (await roster({ source: { table: "Name,ATK,DEF,HP\\nImp,1,1,1\\nOgre,9,9,9" } })).ranking[0].name,
       (await whatIf({ fight: { scenario: await preset("dragon") }, question, margin: 0.05 })).outcome,
       (await duel({ game: await preset("d20"), a: { damage: "59 + 1d4" } })).exact?.a.ko_by_hit[0],
     ];
     const map = await difficulty({ scenario: await preset("boss"), set: { "units.lich.hp": 900 }, levels: [4, 7], seed: 5 });
     const typedMap: typeof map = ${JSON.stringify(expectedMap)};
     const skill = await best({ scenario: await preset("dragon"), effort: 0.01, seed: 5 });
     const typedSkill: typeof skill = ${JSON.stringify(expectedBest)};
     console.log(JSON.stringify({ map, typedMap, skill, typedSkill, report, typed, refused, others }));`,
  );
  const tsc = join(ROOT, "node_modules/.bin/tsc");
  run(tsc, "--strict", "--module", "nodenext", "--target", "es2022", "party.mts");
  const { map, skill, report, refused, others } = JSON.parse(run(process.execPath, "party.mjs"));
  expect(others).toEqual([0.922, 6, "Ogre", "found", 1]);
  expect(report).toEqual(expected);
  expect(map).toEqual(expectedMap);
  expect(skill).toEqual(expectedBest);
  expect(refused).toMatchObject([{ place: "units.b.hp", line: 19 }]);
});

test("Firefox gets the same figures from the same link", async ({ open, page, site }) => {
  const duel = await open(site + FIGHT.replace("&seed=77", "&runs=5M"));
  await duel.reaches("done");
  const link = await copied(page, duel.button("Copy Link"));

  const extraPrefsFirefox = { "network.dns.disabled": true };
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    extraPrefsFirefox,
  });
  try {
    const tab = await firefox.newPage();
    await tab.goto(link);
    await tab.waitForSelector('.run[data-state="done"]');
    const figures = await tab.$eval(".figures", (table) => table.textContent);
    expect(figures).toMatch(/Wins simulated\d+\.\d\d% ±/);
    expect(figures).toBe(await page.locator(".figures").textContent());
  } finally {
    await firefox.close();
  }
});
