import puppeteer from "puppeteer-core";

const PATIENCE_MS = 300_000;

export async function launch(options) {
  const browser = await puppeteer.launch({ ...options, timeout: PATIENCE_MS, protocolTimeout: PATIENCE_MS });
  let page;
  return {
    version: (await browser.version()).split("/")[1],
    pid: browser.process().pid,
    async visit(url) {
      await page?.close();
      page = await browser.newPage();
      const missing = [];
      page.on("response", (answer) => {
        if (answer.status() === 404 && !answer.url().endsWith("favicon.ico")) missing.push(answer.url());
      });
      await page.goto(url, { timeout: PATIENCE_MS });
      return missing;
    },
    evaluate: (job, ...args) => page.evaluate(job, ...args),
    resize: (width, height) => page.setViewport({ width, height }),
    pdf: () => page.pdf({ format: "A4", timeout: PATIENCE_MS }),
    close: () => browser.close(),
  };
}
