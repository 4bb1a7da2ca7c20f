// The small `duel` module, and its change to `full`.
import { expect, test } from "../support/fixtures.mjs";

const FULL = /\/full(_bg\.wasm|\.js)/;

function fetches(page) {
  const all = [];
  page.on("request", (request) => all.push(request.url()));
  return (pattern) => all.filter((url) => pattern.test(url));
}

for (const address of ["", "#duel?a=80/20/50/120&embed=editable"]) {
  test(`a duel does not fetch \`full\` at “${address}”`, async ({ page, site, open }) => {
    const fetched = fetches(page);
    const duel = await open(site + address);
    await duel.reaches("done");
    await duel.field("HP", "A").fill("500");
    await duel.calculate();
    expect(fetched(/duel.*\.wasm/)).toHaveLength(1);
    expect(fetched(FULL)).toEqual([]);
  });
}

test("the change to `full` keeps the form, its undo, the folds and the focus, and no frame lacks them", async ({
  page,
  open,
}) => {
  const arrival = Promise.withResolvers();
  await page.route(FULL, (route) => arrival.promise.then(() => route.continue()));
  const duel = await open();
  await duel.set({ "Critical chance": "15%" });
  await duel.unfold("How to read");
  await duel.unfold("What if");
  await duel.field("Name", "A").fill("Zoë");
  await duel.field("Name", "A").press("ArrowLeft");
  await duel.reaches("done");
  await page.evaluate(() => {
    window.frameStates = new Set();
    const look = () => {
      const { activeElement: field } = document;
      const folds = document.querySelectorAll(".duel details[open]").length;
      const figures = document.querySelector(".results")?.textContent;
      const canvas = document.querySelector(".results canvas");
      const isDrawn = canvas
        ?.getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height)
        .data.some(Boolean);
      frameStates.add(
        JSON.stringify([field.id, field.value, field.selectionStart, folds, figures, isDrawn, scrollY]),
      );
      requestAnimationFrame(look);
    };
    look();
  });
  arrival.resolve();
  await page.getByLabel("Target", { exact: true }).waitFor();
  expect(await page.evaluate("[...frameStates]")).toHaveLength(1);
  await duel.button("Undo").click();
  await expect(duel.field("Name", "A")).toHaveValue("Warrior");
  await expect(duel.field("Critical chance")).toHaveValue("15%");
});

const otherVersion = async (route) => {
  const glue = await (await route.fetch()).text();
  await route.fulfill({ body: `${glue}\nwasm_bindgen.version = () => "0.0.1";` });
};

for (const [cause, file, answer, words] of [
  ["is missing", /full_bg/, (route) => route.fulfill({ status: 404 }), "404 for full_bg.wasm"],
  ["is of another version", /full\.js/, otherVersion, "version 0.0.1"],
]) {
  test(`when \`full\` ${cause} the page says so, the duel goes on, and it can try again`, async ({
    page,
    open,
  }) => {
    await page.route(file, answer);
    const duel = await open();
    await duel.unfold("What if");
    await expect(page.locator(".what-if").getByRole("alert")).toContainText(words);
    await expect(duel.verdict).toHaveText("Guardian wins 80.4% of battles");
    await duel.field("HP", "A").fill("500");
    await duel.calculate();
    await expect(duel.verdict).toContainText("Warrior wins");
    await page.unroute(file);
    await duel.button("Try again").click();
    await expect(page.getByLabel("Target", { exact: true })).toBeVisible();
    await expect(duel.field("HP", "A")).toHaveValue("500");
  });
}

test("a link's question waits for `full`, over a reload too", async ({ page, site, open }) => {
  await page.route(FULL, (route) => route.fulfill({ status: 404 }));
  await open(`${site}#duel?a=80/20/50/120&if.ask=solve&if.target=77%25`);
  await expect(page.locator(".what-if").getByRole("alert")).toContainText("404");
  await page.unroute(FULL);
  await page.reload();
  await expect(page.getByLabel("Target", { exact: true })).toHaveValue("77%");
});

test("the change to `full` keeps a deletion's undo, and the warning of a full store", async ({
  page,
  duel,
}) => {
  await duel.field("HP", "A").fill("500");
  for (const name of ["Reset Defaults", "Recent…", "Delete", "Close"]) await duel.button(name).click();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await duel.field("HP", "A").fill("600");
  await duel.unfold("What if");
  await page.getByLabel("Target", { exact: true }).waitFor();
  await expect(page.locator(".notice", { hasText: "storage is full" })).toBeVisible();
  await duel.button("Recent…").first().click();
  await expect(page.locator(".saved-list .deleted")).toContainText("80/20/50/500");
});
