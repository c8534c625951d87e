// The page, as a person uses it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  cell,
  choose,
  drag,
  enter,
  paste,
  PHONE,
  pick,
  press,
  sees,
  setUp,
  tap,
} from "./browser.mjs";
import { exported, moves, row, scenario, status, twoPeople } from "./scenario.mjs";

test("the site is under 4 MB compressed", () => {
  const site = process.env.BOUGH_SITE;
  const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(`${site}/${name}`)).length);
  assert.ok(sizes.reduce((a, b) => a + b) < 4e6);
});

scenario("moves by dragging, tapping, keys and typing", "play", async (page) => {
  await status(page, "Your move");
  await pick(page, "You play", "Both");
  await status(page, "White to move");
  await drag(page, "e2", "e5");
  await drag(page, "e2", "e4");
  await status(page, "Black to move");
  await tap(page, "g8");
  assert.equal(await page.getByRole("gridcell", { name: "legal move" }).count(), 2);
  await tap(page, "f6");
  await status(page, "White to move");
  await cell(page, "e4").focus();
  for (const key of ["Enter", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await status(page, "White played e5");
  await enter(page, "Type a move", "Ke7");
  await sees(page, ".alert", "Ke7");
  await enter(page, "Type a move", "nd5");
  await status(page, "Black played Nd5");
  assert.equal(await moves(page), "1. e4 Nf6 2. e5 Nd5");
  assert.equal(await page.locator(".last").count(), 2);
});

scenario("the engine answers, and the game outlasts a reload", "play", async (page) => {
  await status(page, "Your move");
  await tap(page, "e2", "e4");
  await status(page, "Black played");
  const before = await moves(page);
  await page.reload();
  await status(page, "Black played");
  assert.equal(await moves(page), before);
  await press(page, "Hint");
  await page.locator(".arrow.best").waitFor();
  await press(page, "Resign");
  await status(page, "Black wins by resignation. 0-1");
  assert.match(await exported(page), /\[Black "Bough"\]\n\[Result "0-1"\]/);
  await press(page, "Undo");
  await press(page, "Undo");
  await status(page, /^Your move/);
  assert.equal(await moves(page), "");
  await pick(page, "You play", "Black");
  await status(page, "White played");
  assert.match(await page.getByRole("gridcell").first().getAttribute("aria-label"), /^h1/);
  await press(page, "Flip");
  await page.locator('[role=row]:first-child > :first-child[aria-label^="a8"]').waitFor();
});

scenario(
  "a promotion that mates, by touch",
  "play",
  async (page) => {
    await twoPeople(page, "Chess", "7k/P7/6K1/8/8/8/8/8 w - - 0 1", "a7, White pawn");
    for (const name of ["a7", "a8"]) await cell(page, name).tap();
    await page.getByRole("button", { name: "rook" }).tap();
    await status(page, "White wins by checkmate. 1-0");
    assert.match(await exported(page), /1\. a8=R# 1-0/);
  },
  PHONE,
);

scenario("a multiple capture, hop by hop or by its ends", "play", async (page) => {
  await twoPeople(page, "International draughts", "W:W33:B28,18,19,1", "28, Black man");
  await tap(page, "33", "22");
  assert.equal(await page.locator(".jumped").count(), 1);
  await tap(page, "13", "24");
  await status(page, "White played 33x24");
  await press(page, "Undo");
  await status(page, /^White to move/);
  await drag(page, "33", "24");
  await status(page, "White played 33x24");
  assert.equal(await page.locator(".piece").count(), 2);
});

scenario("the engine moves in every game, and in a user's own", "play", async (page) => {
  const games = await page.getByLabel("Game", { exact: true }).locator("option").allTextContents();
  assert.deepEqual(games.slice(7), ["Hex", "connect-four", "pig"]);
  for (const game of games.slice(0, -1)) {
    await pick(page, "Game", game);
    await status(page, /^Your move/);
    const sides = page.getByLabel("You play");
    await sides.selectOption({ index: 1 - (await sides.evaluate((list) => list.selectedIndex)) });
    await status(page, /played .* Your move/);
  }
  await pick(page, "Game", "pig");
  await sees(page, ".alert", /the page needs .*a board/);
});

scenario("bad input gets the library's message, and changes nothing", "play", async (page) => {
  await status(page, "Your move");
  await tap(page, "d2", "d4");
  await status(page, "Black played");
  const before = await exported(page);
  await paste(page, "1. e4 e5\n2. Ke3 *");
  await sees(page, "dialog .alert", /line 2.*Ke3/);
  await enter(page, "FEN", "8/8/8/8/8/8/8/8 w");
  await sees(page, "dialog .alert", /bad FEN.*king/);
  await press(page, "Close");
  assert.equal(await exported(page), before);
});

scenario("a file's notes come back whole, and stay text", "analyse", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const game = `[White "Réti ${markup}"]\n\n1. e4 $1 {${markup}} e5 (1... c5 (1... -- 2. d4) 2. Nf3) 2. Nf3 *`;
  await status(page, "to move");
  await press(page, "Import / export");
  const buffer = Buffer.from(`\ufeff1. d4 *\r\n\r\n${game}`, "utf16le");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "two.pgn", mimeType: "text/plain", buffer });
  await page.getByLabel("The file's games").selectOption({ index: 1 });
  await sees(page, ".game-title", `Réti ${markup}`);
  await sees(page, ".comment", markup);
  assert.equal(await page.locator("main img").count(), 0);
  await press(page, "1… e5");
  await status(page, "Black played e5");
  await page.keyboard.press("ArrowDown");
  await status(page, "Black played c5");
  await page.keyboard.press("End");
  await status(page, "White played Nf3");
  await press(page, "2. d4");
  await cell(page, "d4, White pawn").waitFor();
  await press(page, "1. e4!");
  await status(page, "White played e4");
  await tap(page, "e7", "e6");
  await status(page, "Black played e6");
  const text = (await exported(page)).replace(/\s+/g, " ");
  assert.ok(
    text.includes(
      `1. e4 $1 { ${markup} } 1... e5 ( 1... c5 ( 1... -- 2. d4 ) 2. Nf3 ) ( 1... e6 ) 2. Nf3 *`,
    ),
    text,
  );
});

scenario("no game is lost to an import, another tab or the Back button", "play", async (page) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await twoPeople(page, "Chess", "7k/8/6K1/8/8/8/8/R7 w - - 0 1", "a1, White rook");
  await tap(page, "a1", "a2");
  await status(other, "White played Ra2");
  await press(other, "Flip");
  await page.reload();
  await status(page, "White played Ra2");
  await paste(page, "1. e4 e5 0-1");
  await status(page, "Black wins");
  await press(page, "Undo");
  await status(page, "White played Ra2");
  await press(page, "Import / export");
  await page.locator("dialog[open]").waitFor();
  await page.evaluate(() => (location.hash = "learn"));
  await status(page, "Step on");
  await page.goBack();
  await paste(page, "1. e4 e5 0-1");
  await status(page, "Black wins. 0-1");
  assert.match(await exported(page), /\[White "\?"\]/);
});

scenario("two captures with the same ends, from a pasted FEN", "play", async (page) => {
  await status(page, "Your move");
  await pick(page, "Game", "English checkers");
  await paste(page, "W:W22:B18,10,9,17");
  await status(page, "Your move, as White");
  await tap(page, "22", "6");
  await press(page, "22x13x6");
  await sees(page, ".moves", "22x13x6");
});

scenario("PDN brings its own variant", "analyse", async (page) => {
  await status(page, "to move");
  await pick(page, "Game", "English checkers");
  await status(page, "Black to move");
  await paste(page, "1. 32-28 19-23 2. 28x19 14x23 *");
  await cell(page, "50").waitFor();
  await page.locator("h1").click();
  await page.keyboard.press("End");
  await status(page, "Black played 14x23");
  assert.match(await exported(page), /GameType "20"/);
});

scenario(
  "analysis shows lines, arrows and the bar, and can be stopped",
  "analyse",
  async (page) => {
    await page.locator(".arrow").nth(2).waitFor({ state: "attached" });
    await page.getByRole("switch").uncheck();
    await page.locator(".arrow").first().waitFor({ state: "detached" });
    await page.getByRole("switch").check();
    await setUp(page, "r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1");
    await sees(page, ".engine button", /#−1 1… Ra1#/);
    assert.equal(await page.getByRole("meter").getAttribute("aria-valuenow"), "0");
    await press(page, "Play from here");
    await status(page, "Your move, as Black");
  },
);

scenario("a mine is pasted, painted and compared", "mine", async (page) => {
  await sees(page, "table", "proven");
  await paste(page, "3\n0 0 *\n1 x 1\n* 0 0", "Paste or copy");
  await sees(page, "dialog .alert", "line 3");
  await press(page, "Close");
  await paste(page, "3\n0 0 *\n1 0 1\n* 0 0", "Paste or copy");
  await page.getByRole("row", { name: /^Optimal 2 / }).waitFor();
  assert.deepEqual((await row(page, /^Optimal/)).slice(0, 3), ["2", "49", "6"]); // 5 + 2 * 25 - 6
  assert.equal((await row(page, /^Optimal/))[3], "8");
  await sees(page, "details[open]", /D D PO E B B E PO|D B B E PO D C C D PO/);
  await press(page, "Enlarge A*");
  assert.ok((await page.locator(".large svg").boundingBox()).width > 600);
  await press(page, "Close");
  await page.getByRole("application").click();
  await sees(page, "[role=status]", "Gold walled in: 1");
});

scenario("the textbook's tree, and an edited one", "learn", async (page) => {
  await status(page, "Step on");
  await press(page, "To the end");
  await status(page, "Max plays a and gets 3. The search saw 11 of 13 positions.");
  assert.equal(await page.locator(".node.pruned").count(), 2);
  await enter(page, "The tree", "[[1,2],");
  await sees(page, ".alert", "at character 8: the text ends too soon");
  await enter(page, "The tree", "[[1,-2],5]");
  await choose(page, "Minimax");
  await status(page, "Step on");
  await press(page, "To the end");
  await status(page, "Max plays b and gets 5. The search saw 5 of 5 positions.");
});

scenario("five searches on a map with drawn walls", "learn-paths", async (page) => {
  await press(page, "Clear walls");
  await page.getByRole("row", { name: /^A\* \d+ 17.41/ }).waitFor(); // 16 straight steps and a diagonal
  assert.equal((await row(page, /^Jump/))[1], "17.41");
  const { x, y, width, height } = await page.getByRole("application").boundingBox();
  await page.mouse.move(x + 0.51 * width, y + 4);
  await page.mouse.down();
  await page.mouse.move(x + 0.51 * width, y + height - 4);
  await page.mouse.up();
  await status(page, "There is no path");
  assert.equal(await page.getByRole("cell", { name: "no path" }).count(), 5);
  assert.ok(Number((await row(page, /^Jump/))[0]) > 0);
  await page.reload();
  await status(page, "There is no path");
  await press(page, "Undo");
  await page.getByRole("row", { name: /^A\* \d+ 17.41/ }).waitFor();
});

scenario(
  "no view is wider than a small phone",
  "play",
  async (page) => {
    for (const [view, last] of [
      ["play", ".piece"],
      ["analyse", ".arrow"],
      ["mine", "td"],
      ["learn", ".leaf"],
      ["learn-paths", ".paths td"],
    ]) {
      await page.evaluate((name) => (location.hash = name), view);
      await page.locator(last).first().waitFor({ state: "attached" });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, view);
    }
  },
  { ...PHONE, viewport: { width: 320, height: 640 } },
);

scenario("the manual's own page finds Nim's move", "learn", async (page) => {
  const said = page.waitForEvent("console");
  await page.evaluate(() => {
    // A clock of the test's own, so that a busy machine cannot cut the search short.
    let now = 0;
    performance.now = () => (now += 0.01);
    return import("./nim.js");
  });
  assert.equal((await said).text(), "2");
});
