import { writeFile } from "node:fs/promises";
import { clipboard, Duel, oddsmith } from "../support/fixtures.mjs";
import { expect, Party, test } from "../support/party.mjs";

const TABLE = "Name;HP;Attack;Count\r\nGoblin;30,5;8;4\r\nMonster;1.200;;\r\n";

const drop = (page, name, text) =>
  page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );

test("a file opens by picker or by drop, a bad one changes nothing, and either can be undone", async ({
  page,
  party,
}) => {
  const [boss, notice] = [oddsmith("preset", "boss"), page.locator(".notice")];
  await party.field("Open…").setInputFiles({
    name: "b.toml",
    mimeType: "text/plain",
    buffer: Buffer.from(`\ufeff${boss}`, "utf16le"),
  });
  await expect(notice).toContainText("Opened “b.toml”.");
  for (const [text, why] of [
    ["format = 2\n[sides]", "newer Oddsmith"],
    ['{"a": 1}', "no scenario"],
  ]) {
    await drop(page, "bad.toml", text);
    await expect(notice).toContainText(why);
  }
  expect(await party.text()).toBe(boss);
  await drop(page, "w.toml", oddsmith("preset", "tabletop"));
  await expect(notice).toContainText("Opened “w.toml”.");
  await notice.getByRole("button", { name: "Undo" }).click();
  expect(await party.text()).toBe(boss);
});

test("a file with a mistake opens in Text, and the fight before it is an undo away", async ({
  page,
  party,
}) => {
  for (const [text, why] of [
    ["[sides\n", "line 1"],
    [oddsmith("preset", "dragon").replace("[units.dragon]", "[units.dragon]\ncount = true"), "count"],
  ]) {
    await party.section("Rules");
    await drop(page, "bad.toml", text);
    await expect(page.locator(".notice")).toContainText(why);
    await expect(party.field("The scenario as text")).toHaveValue(text);
    await party.press("Undo");
    expect(await party.text()).toBe(oddsmith("preset", "dragon"));
  }
});

test("a table loads as it does on the command line, and its bad cells are listed", async ({
  page,
  party,
}, info) => {
  await party.start("Blank fight");
  const [file, table] = [info.outputPath("fight.toml"), info.outputPath("units.csv")];
  await writeFile(file, await party.text());
  await writeFile(table, TABLE);
  await party.press("Spreadsheet…");
  const cells = page.getByLabel("Paste the cells");
  await cells.fill("Name\tHP\nImp\tmany");
  await party.press("Load");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Row 2, column B (“HP”)");
  await cells.fill(TABLE);
  await party.press("Load");
  await expect(page.locator(".notice")).toContainText("Added 1 unit and updated 1.");
  expect(await party.text()).toBe(oddsmith("battle", file, "--table", table, "--as-scenario"));
});

test("two browser tabs keep each other's saves, and a saved side joins another fight", async ({
  context,
  page,
  party,
  openParty,
}) => {
  const otherPage = await context.newPage();
  const other = await openParty(undefined, otherPage);
  await other.start("Wolves");
  const save = async (tab, fields) => {
    await tab.enter(fields);
    await tab.press("Save");
  };
  await party.press("Saves…");
  await other.press("Saves…");
  await save(party, { "Save as": "Mine" });
  await save(other, { "Save as": "Mine" });
  await expect(otherPage.getByRole("dialog")).toContainText("There is another save of that name.");
  await save(other, { "What to save": "Side: Wolf pack" });

  await expect(page.locator(".saved-list bdi")).toHaveText(["Mine", "Wolf pack"]);
  await page.getByRole("button", { name: "Delete" }).first().dblclick();
  await expect(otherPage.locator(".saved-list bdi")).toHaveText(["Wolf pack"]);
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await party.press("Add to Dragon");
  await expect(page.getByRole("group", { name: "Side B" })).toContainText("Pack leader");
  await otherPage.getByRole("dialog").getByRole("button", { name: "Open", exact: true }).click();
  expect(await other.text()).toBe(oddsmith("preset", "dragon"));
});

for (const [how, script] of Object.entries({
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  denied: () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  },
})) {
  test(`when storage is ${how} the page says so and offers the download`, async ({ page, openParty }) => {
    await page.addInitScript(script);
    const party = await openParty();
    await (await party.at("Dragon")).enter({ HP: "1500" });
    const offer = page
      .locator(".notice", { hasText: "storage is full or denied" })
      .getByRole("button", { name: "Download" });
    const [download] = await Promise.all([page.waitForEvent("download"), offer.click()]);
    expect(download.suggestedFilename()).toBe("oddsmith-four-against-a-dragon.toml");
    await party.press("Saves…", "Save");
    await expect(page.getByRole("dialog")).toContainText("nothing was saved");
  });
}

test("the duel's fighters become a party fight, and the tabs keep their work through the history", async ({
  page,
  duel,
}) => {
  await duel.field("Name", "A").fill("Zoë");
  await page.getByRole("link", { name: "Party" }).click();
  const party = new Party(page);
  await party.start("From the Duel tab");
  await party.settles();
  await expect(party.verdict).toContainText(/Guardian wins (79|80|81)\.\d%/);
  await (await party.at("Zoë")).enter({ HP: "500" });
  await page.getByRole("link", { name: "Duel" }).click();
  await expect(new Duel(page).field("Name", "A")).toHaveValue("Zoë");
  await page.goBack();
  await expect((await party.at("Zoë")).field("HP")).toHaveValue("500");
  await party.press("Undo");
  await expect((await party.at("Zoë")).field("HP")).toHaveValue("120");
});

test("a link gives the same figures on the page, in a frame and on the command line", async ({
  page,
  party,
  followLink,
}) => {
  await party.start("Wolves");
  await (await party.at("Wolf")).enter({ Name: "<b>狼</b>" });
  const { link, verdict, elsewhere } = await followLink(party);
  await party.press("Copy Results");
  expect(await clipboard(page)).toContain("<b>狼</b> ×5");
  expect(oddsmith("battle", link)).toContain(verdict);

  await elsewhere.scope.goto(link.slice(0, -30));
  await expect(elsewhere.scope.locator(".notice")).toContainText("cut off");

  await party.press("Share", "Picture…");
  await expect(page.getByRole("dialog").getByRole("img")).toHaveAttribute("alt", /Wolves on the road/);
  await party.press("Close", "Embed…");
  const frame = new Party(page.frameLocator("iframe"));
  await frame.settles();
  await expect(frame.verdict).toHaveText(verdict);
  await frame.enter({ HP: "1" });
  await expect(frame.verdict).not.toHaveText(verdict);
});

test("without its module the tab says so", async ({ page, site }) => {
  await page.route(/full_bg/, (route) => route.fulfill({ status: 404 }));
  await page.goto(`${site}#party`);
  await expect(page.getByRole("alert")).toContainText("the server answered 404");
});
