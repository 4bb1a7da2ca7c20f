import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/support/chromium.mjs";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions: chromiumOptions, locale: "en-US", viewport: { width: 1280, height: 900 } },
});
