// What the page's tests share. Each file of them has a browser of its own.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { cell, DESK, launch, pick, press, sees, setUp } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

export function scenario(name, view, steps, device = DESK, prepare = undefined) {
  test(name, async () => {
    const page = await browser.open(view, device, prepare);
    await steps(page);
    assert.deepEqual(page.faults, []);
    await page.context().close();
  });
}

export const status = (page, text) => sees(page, ".status", text);
export const moves = async (page) => (await page.locator(".moves").textContent()).trim();
export const row = (page, name) =>
  page.getByRole("row", { name }).first().locator("td").allTextContents();

export async function twoPeople(page, game, fen, piece) {
  await status(page, "Your move");
  await pick(page, "Game", game);
  await setUp(page, fen);
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await cell(page, piece).waitFor();
  await pick(page, "You play", "Both");
  await status(page, "to move");
}

export async function exported(page) {
  await press(page, "Import / export");
  const text = await page.locator("dialog[open] textarea").inputValue();
  await press(page, "Close");
  return text;
}
