// The page loses no work, and shows nothing stale.
import assert from "node:assert/strict";
import {
  cell,
  choose,
  DESK,
  enter,
  paste,
  PHONE,
  pick,
  press,
  sees,
  setUp,
  tap,
} from "./browser.mjs";
import { exported, moves, scenario, status } from "./scenario.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const go = (page, view) => page.evaluate((name) => (location.hash = name), view);
const flat = (text) => text.replace(/\s+/g, " ");

async function movesBecome(page, text) {
  await page.waitForFunction(
    (wanted) => document.querySelector(".moves").textContent.trim() === wanted,
    text,
  );
}

async function both(page) {
  await status(page, "Your move");
  await pick(page, "You play", "Both");
  await status(page, "to move");
}

scenario(
  "a slow download turns the buttons off, and a failed one is tried again",
  "play",
  async (page) => {
    await both(page);
    await tap(page, "e2", "e4");
    const asked = new Promise((arrive) => page.route("**/checkers.wasm", arrive, { times: 1 }));
    await pick(page, "Game", "English checkers");
    await sees(page, ".waiting", "Loading English checkers");
    assert.ok(
      (await button(page, "Undo").isDisabled()) && !(await page.locator(".board").isVisible()),
    );
    await (await asked).fulfill({ status: 503 });
    await sees(page, ".alert", "cannot load checkers.wasm");
    assert.ok(await button(page, "New game").isDisabled());
    await press(page, "Try again");
    await status(page, "Your move, as Black");
    await pick(page, "Game", "Chess");
    await status(page, "White played e4");
    page.faults = page.faults.filter((fault) => !fault.includes("503"));
  },
);

scenario(
  "keys pass a side without a move, and typed text outlasts the reply",
  "play",
  async (page) => {
    await status(page, "Your move");
    await page.getByLabel("You play").focus();
    await page.keyboard.press("ArrowDown");
    await status(page, "White played");
    await page.keyboard.press("ArrowDown");
    await status(page, /^White to move/);
    assert.equal(await moves(page), "");
    await pick(page, "You play", "White");
    await status(page, "Your move");
    await tap(page, "e2", "e4");
    await page.getByLabel("Type a move").pressSequentially("N");
    await status(page, "Black played");
    await page.keyboard.type("f3\n");
    await sees(page, ".moves", "2. Nf3");
  },
);

scenario("a game keeps its names and its date", "play", async (page) => {
  await page.clock.setFixedTime(new Date(2030, 0, 2));
  await status(page, "Your move");
  await press(page, "Resign");
  await pick(page, "You play", "Black");
  await page.clock.setFixedTime(new Date(2030, 0, 9));
  assert.match(flat(await exported(page)), /2030\.01\.02.*White "Player".*Black "Bough"/);
});

const refuseStorage = (page) =>
  page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });

scenario(
  "games outlast a switch while storage is refused",
  "play",
  async (page) => {
    await both(page);
    await tap(page, "e2", "e4");
    await sees(page, ".banner", "will not store");
    await pick(page, "Game", "Hex");
    await status(page, "Your move, as Red");
    await pick(page, "Game", "Chess");
    await status(page, "White played e4");
  },
  DESK,
  refuseStorage,
);

const E4 = {
  kind: "move",
  value: "1804",
  id: "e2e4",
  text: "e4",
  number: 1,
  second: false,
  player: 0,
  gestures: [],
};
const storeAsBefore = (page) =>
  page.addInitScript((step) => {
    const game = { rules: "chess", fen: null, tags: [], items: [step] };
    const kept = {
      play: "chess",
      "play:chess": { game, side: 2, level: 7, flipped: true, resigned: false },
      "analyse:chess": { game, index: 0 },
      engine: false,
      mine: { size: 2, cells: [0, 2, 1, 2] },
      theme: "dark",
    };
    for (const [key, value] of Object.entries(kept))
      localStorage.setItem(`bough-1:${key}`, JSON.stringify(value));
  }, E4);

scenario(
  "what 1.1 stored opens",
  "play",
  async (page) => {
    await status(page, "White played e4. Black to move");
    assert.equal(await page.getByLabel("Strength").inputValue(), "7, club");
    await press(page, "Undo");
    await status(page, /^White to move/);
    await go(page, "analyse");
    await status(page, "White played e4");
    assert.ok(!(await page.getByRole("switch").isChecked()));
    await go(page, "mine");
    await page.getByRole("row", { name: /^Optimal 2 / }).waitFor();
  },
  DESK,
  storeAsBefore,
);

scenario("a file decides its game, and its list stays", "analyse", async (page) => {
  await status(page, "to move");
  const game = (i) =>
    `[Bianco "W${i}"]\n[Nero "B${i}"]\n[GameType "20,W,10,10,N2,0"]\n1. 32-28 ${i === 2 ? "1-2" : "19-23"} 2-0\n\n`;
  const buffer = Buffer.from(Array.from({ length: 250 }, (_, i) => game(i + 1)).join(""));
  await press(page, "Import / export");
  await page
    .locator("dialog[open] input[type=file]")
    .setInputFiles({ name: "many.pdn", mimeType: "text/plain", buffer });
  await sees(page, ".game-title", "W1 – B1");
  assert.equal(await page.locator(".table .alert").first().textContent(), "");
  await press(page, "The next game");
  await sees(page, ".alert", "1-2");
  await page.getByLabel("The file's games").selectOption({ index: 249 });
  await sees(page, ".game-title", "W250 – B250");
  assert.match(await exported(page), /GameType "20,W,10,10,N2,0"/);
  await page.reload();
  await press(page, "The game before");
  await sees(page, ".game-title", "W249 – B249");
  await paste(page, '[White "Loser"]\n[Black "Winner"]\n[FEN "B:W21,K5:BK17,K14."]\n1-0');
  await press(page, "English checkers");
  await sees(page, ".game-title", "Winner – Loser · 1-0");
  await paste(page, "1. e4 e5 *");
  await cell(page, "e2, White pawn").waitFor();
});

scenario(
  "an imported game is not changed by looking, but can be edited",
  "analyse",
  async (page) => {
    await status(page, "to move");
    await paste(
      page,
      '[Variant "Standard"]\n1. e4 $14 {[%clk 0:03:00] [%cal Ge2e4]} e5 (1... c5 2. Nf3) 1-0',
    );
    await press(page, "1. e4 +=");
    await page.locator(".arrow.drawn.G").waitFor({ state: "attached" });
    assert.equal(await page.locator(".clock").textContent(), "0:03:00");
    await press(page, "1… e5");
    await status(page, "Black played e5");
    await page.locator(".engine > button:enabled").first().click();
    await status(page, "White played");
    assert.match(
      flat(await exported(page)),
      /Result "1-0".*Variant "Standard".* e5 \( 1... c5 2. Nf3 \) \( 1... e5 2. \S+ \) 1-0/,
    );
    await press(page, "Undo");
    await press(page, "1… c5");
    await status(page, "Black played c5");
    await press(page, "Promote this variation");
    await movesBecome(page, "1. e4 += 0:03:00 1… c5 1… e5 2. Nf3");
    await press(page, "Delete this move and the rest of its line");
    await movesBecome(page, "1. e4 += 0:03:00 1… e5");
    await press(page, "Clear");
    await movesBecome(page, "");
    await page.reload();
    await press(page, "Undo");
    await movesBecome(page, "1. e4 += 0:03:00 1… e5");
    await press(page, "Redo");
    await movesBecome(page, "");
    await setUp(page, "7k/8/6K1/8/8/8/8/R7 w");
    await cell(page, "h8, Black king").waitFor();
    await press(page, "Clear");
    await press(page, "Undo");
    await cell(page, "h8, Black king").waitFor();
  },
);

scenario("the engine lives on between moves", "analyse", async (page) => {
  await sees(page, ".effort", "depth");
  const workers = page.workers();
  for (const [from, to] of [
    ["e2", "e4"],
    ["e7", "e5"],
  ]) {
    await tap(page, from, to);
    await status(page, `played ${to}`);
    await sees(page, ".effort", "depth");
  }
  assert.deepEqual(page.workers(), workers);
});

const rocks = (page) =>
  page.evaluate(
    () => JSON.parse(localStorage["bough-1:mine"]).cells.filter((each) => each === 1).length,
  );

async function smallMine(page) {
  await sees(page, "table", "proven");
  await paste(page, "3\n0 1 1\n0 0 0\n* 0 0", "Paste or copy");
  await page.getByRole("row", { name: /^Optimal 1 / }).waitFor();
}

async function paintAt(page, x, y) {
  const { width } = await page.getByRole("application").boundingBox();
  await page
    .getByRole("application")
    .click({ position: { x: (width * (x + 0.5)) / 3, y: (width * (y + 0.5)) / 3 } });
}

scenario("a mine is safe across tabs, the page cache and Generate", "mine", async (page) => {
  await smallMine(page);
  const [url, other] = [page.url(), await page.context().newPage()];
  await other.goto(url);
  await sees(other, "table", "proven");
  await page.goto(url.replace("#mine", "icon.svg"));
  await paintAt(other, 2, 2);
  await page.goBack({ waitUntil: "commit" });
  await page.waitForFunction(() =>
    document.querySelector("[role=application] .wall")?.getAttribute("d").includes("M2 2"),
  );
  await page.evaluate(() => document.querySelector(".mine form").requestSubmit());
  await other.waitForFunction(
    () => JSON.parse(localStorage["bough-1:mine"]).cells.join("") !== "011000201",
  );
  await press(other, "Undo");
  assert.equal(await rocks(other), 3);
});

scenario(
  "erasing from the start erases, and no old answer stands for a new one",
  "mine",
  async (page) => {
    await smallMine(page);
    await choose(page, "Erase");
    const { x, y, width } = await page.getByRole("application").boundingBox();
    await page.mouse.move(x + 9, y + 9);
    await page.mouse.down();
    await page.mouse.move(x + width - 9, y + 9);
    await page.mouse.up();
    assert.equal(await rocks(page), 0);
    await press(page, "Undo");
    assert.equal(await rocks(page), 2);
    await sees(page, "table", "proven");
    const rowsAtOnce = await page
      .getByLabel("Return to the start")
      .evaluate((box) => (box.click(), document.querySelectorAll("tr").length));
    assert.equal(rowsAtOnce, 0);
    await page.reload();
    assert.ok(await page.getByLabel("Return to the start").isChecked());
  },
);

scenario("a tree's fault is named, and its text is kept", "learn", async (page) => {
  await status(page, "Step on");
  for (const [text, cause] of [
    ["[[1 2]]", "a comma is missing"],
    ["[0.5]", "a whole number"],
  ]) {
    await enter(page, "The tree", text);
    await sees(page, ".alert", cause);
  }
  await choose(page, "Minimax");
  assert.equal(await page.locator(".node").count(), 0);
  const long = `[[−2,${" ".repeat(970)}3]]`;
  await page.getByLabel("The tree", { exact: true }).fill(long);
  await page.reload();
  await status(page, "Step on");
  await press(page, "To the end");
  await status(page, "gets −2");
});

for (const viewport of [PHONE.viewport, { width: 740, height: 360 }])
  scenario(
    `a phone of ${viewport.width} shows what matters, and a swipe scrolls`,
    "analyse",
    async (page) => {
      await status(page, "to move");
      await paste(page, '[GameType "20"]\n1. 32-28 19-23 2-0');
      await cell(page, "50").waitFor();
      for (const selector of [".board", ".status", ".moves"]) {
        const { y, height } = await page.locator(selector).boundingBox();
        assert.ok(y >= 0 && y + height <= viewport.height, selector);
      }
      assert.ok((await page.locator(".name").first().boundingBox()).height >= 10);
      await go(page, "mine");
      await sees(page, "table", "proven");
      const [before, { x, y }] = [
        await rocks(page),
        await page.getByRole("application").boundingBox(),
      ];
      const touch = await page.context().newCDPSession(page);
      await touch.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [{ x: x + 90, y: y + 180 }],
      });
      for (let up = 20; up <= 160; up += 20)
        await touch.send("Input.dispatchTouchEvent", {
          type: "touchMove",
          touchPoints: [{ x: x + 90, y: y + 180 - up }],
        });
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await page.waitForFunction(() => scrollY > 50);
      assert.equal(await rocks(page), before);
    },
    { ...PHONE, viewport },
  );
