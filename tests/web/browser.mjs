// Serves the site in BOUGH_SITE from a folder below the root, and opens it in Chromium.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, extname, join } from "node:path";

const tools = createRequire(new URL("../../examples/web/", import.meta.url));
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export const DESK = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

export async function serveFile(request, response) {
  if (request.url === "/favicon.ico") return response.writeHead(204).end();
  const name = request.url.endsWith("/") ? "index.html" : basename(request.url);
  const bytes = await readFile(join(process.env.BOUGH_SITE, name)).catch(() => null);
  response.writeHead(bytes ? 200 : 404, {
    "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
  });
  response.end(bytes);
}

export async function serve(handler = serveFile) {
  const server = createServer(handler);
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { server, site: `http://127.0.0.1:${server.address().port}/bough/` };
}

export async function launch() {
  const { server, site } = await serve();
  const browser = await tools("playwright-core").chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
  return {
    /** A page with empty storage. Its `faults` are its errors, and its requests to other places. */
    async open(view, device = DESK, prepare = () => {}) {
      const page = await (await browser.newContext(device)).newPage();
      page.faults = [];
      page.on("pageerror", (error) => page.faults.push(error.message));
      page.on(
        "console",
        (message) => message.type() === "error" && page.faults.push(message.text()),
      );
      page.on(
        "request",
        (request) => request.url().includes(site) || page.faults.push(request.url()),
      );
      page.setDefaultTimeout(Number(process.env.BOUGH_PATIENCE ?? 30000));
      page.on("dialog", (dialog) => dialog.accept());
      await prepare(page);
      await page.goto(`${site}#${view}`);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export const cell = (page, name) =>
  page.getByRole("gridcell", { name: new RegExp(`^${name}(,|$)`) });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const pick = (page, label, choice) =>
  page.getByLabel(label, { exact: true }).selectOption({ label: choice });
export const choose = (page, text) =>
  page.locator(".choices span").getByText(text, { exact: true }).click();
export const sees = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor();

export async function tap(page, ...names) {
  for (const name of names) await cell(page, name).click();
}

export async function drag(page, from, to) {
  await cell(page, from).hover();
  await page.mouse.down();
  await cell(page, to).hover();
  await page.mouse.up();
}

export async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export async function setUp(page, fen) {
  await press(page, "Import / export");
  await enter(page, "FEN", fen);
}

export async function paste(page, text, opener = "Import / export") {
  await press(page, opener);
  await page.locator("dialog[open] textarea").fill(text);
  await press(page, "Load this text");
}
