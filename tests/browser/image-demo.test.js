import { readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { page, useDemo, visit } from "./demo-page.js";

useDemo();
beforeEach(() => visit("image.html"));

/** Waits for a status, and returns the numbers that the pattern captures. */
async function status(pattern) {
  const text = await page.getByRole("status").filter({ hasText: pattern }).textContent();
  return text.match(pattern).slice(1).map(Number);
}

test("it denoises the sample pass by pass, and draws the kernels", async () => {
  const [sigma, before, after] = await status(
    /Pass 3 of 3.* at ([\d.]+)\. .* from ([\d.]+) to ([\d.]+) grey/,
  );
  expect(Math.abs(sigma - 25)).toBeLessThan(2.5);
  expect(after).toBeLessThan(before / 2.5);

  await page.getByRole("radio", { name: "1", exact: true }).check();
  const [afterOne] = await status(/Pass 1 of 3.* to ([\d.]+) grey/);
  expect(afterOne).toBeGreaterThan(after);

  await page.getByLabel("Show the kernels").check();
  const overlay = page.locator("#frame canvas").last();
  const isDrawn = (canvas) =>
    canvas.width > 0 && canvas.getContext("2d").getImageData(0, 0, 200, 200).data.some(Boolean);
  await expect.poll(() => overlay.evaluate(isDrawn), { timeout: 30_000 }).toBe(true);
});

test("it rebuilds erased pixels, and what is drawn over", async () => {
  await page.getByLabel("Rebuild missing pixels").check();
  const [error] = await status(/from 15% of the pixels, with an error of ([\d.]+)/);
  expect(error).toBeLessThan(13);

  await page.getByLabel("Pixels to erase").fill("0");
  await status(/from 100% of the pixels, with an error of 0.0/);
  const { x, y, width, height } = await page.locator("#frame").boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width - 5, y + height - 5);
  await page.mouse.up();
  await status(/from 9\d% of the pixels/);
});

test("it opens a photograph, enlarges it and saves it, and says when a file is no picture", async () => {
  await page.getByLabel("Enlarge").check();
  const chooser = page.locator("input[type=file]");
  const small = await page.screenshot({ clip: { x: 0, y: 0, width: 60, height: 40 } });
  await chooser.setInputFiles({ name: "corner.png", mimeType: "image/png", buffer: small });
  await status(/Enlarged from 60 × 40 to 180 × 120/);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Save as PNG").click(),
  ]);
  expect(download.suggestedFilename()).toBe("corner-kernreg.png");
  const png = readFileSync(await download.path());
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([180, 120]);

  await chooser.setInputFiles({ name: "<b>notes.txt", mimeType: "text/plain", buffer: Buffer.from("words") });
  await status(/cannot open <b>notes.txt/);
});
