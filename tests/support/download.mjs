import { SITE, serve } from "./server.mjs";

/** The gzipped bytes that the first verdict needs: it must come with the worker's files held back. */
export async function bytesBeforeVerdict(page) {
  const server = await serve(SITE);
  await page.route(/oddsmith-worker/, () => {});
  await page.goto(server.url);
  await page.getByRole("heading", { name: "Guardian wins 80.4% of battles" }).waitFor();
  server.close();
  return server.sent.reduce((sum, file) => sum + file.bytes, 0);
}
