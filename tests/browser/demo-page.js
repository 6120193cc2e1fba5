import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { serveSite } from "./site.js";
import { launchBrowser, openPage } from "./support.js";

/** The page that the running test has opened, and the site's server. */
export let page, site;
let browser, errors;

/** Serves the demo for a file's tests. A test fails if its page throws. */
export function useDemo() {
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchBrowser(), serveSite()]);
  });
  afterEach(async () => {
    await page?.close();
    expect(errors ?? []).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    site?.close();
  });
}

export const soon = (read) => expect.poll(read, { timeout: 60_000 });

export async function visit(path, contextOptions) {
  ({ page, errors } = await openPage(browser, `${site.url}/${path}`, contextOptions));
}

/** Visits a page, and waits for its first curve. */
export async function open(path = "", contextOptions = {}) {
  await visit(path, contextOptions);
  await page.locator("path.line").first().waitFor({ state: "attached" });
}

export const press = (name) => page.getByRole("button", { name, exact: true }).click();

export const pick = (name, content) =>
  page.setInputFiles("#file", { name, mimeType: "text/csv", buffer: Buffer.from(content) });

export async function upload(name, content) {
  await pick(name, content);
  await soon(() => page.textContent("h1")).toBe(name);
}

/** Presses a button, and gives the file that it downloads. */
export async function save(button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(button)]);
  return readFileSync(await download.path());
}
