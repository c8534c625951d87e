// Prints the seconds from opening the page until the engine has answered 1. a3, which no book has.
import { launch, sees, tap } from "./browser.mjs";

const browser = await launch();
const page = await browser.open("play");
await sees(page, ".status", "Your move");
const ready = await page.evaluate(() => performance.now());
await tap(page, "a2", "a3");
await sees(page, ".status", "Black played");
const answered = await page.evaluate(() => performance.now());
console.log(
  `ready for a move after ${(ready / 1e3).toFixed(2)} s; answered after ${(answered / 1e3).toFixed(2)} s`,
);
await browser.close();
