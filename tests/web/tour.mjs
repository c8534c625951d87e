// Runs in a browser: uses each view of the page in a frame, and posts what went wrong, if anything.
let frame;

async function open(view) {
  frame?.remove();
  frame = Object.assign(document.createElement("iframe"), {
    src: `./#${view}`,
    width: 1200,
    height: 800,
  });
  await new Promise((loaded) => (document.body.appendChild(frame).onload = loaded));
}

async function find(selector, text = "") {
  for (
    const began = Date.now();
    Date.now() - began < 60000;
    await new Promise((go) => setTimeout(go, 30))
  ) {
    const all = [...frame.contentDocument.querySelectorAll(selector)];
    const found = all.find(
      (element) => !element.matches(":disabled") && element.textContent.match(text),
    );
    if (found) return found;
  }
  throw new Error(`no ${selector} with ${text}, in: ${frame.contentDocument.body.innerText}`);
}

const press = async (text) => (await find("button", `^${text}$`)).click();
const square = async (name) => (await find(`[aria-label^="${name}"]`)).click();

async function tour() {
  await open("play");
  await find(".status", "Your move");
  await square("a2");
  await square("a3");
  await find(".status", "Black played");
  const list = await find("select", "English");
  list.selectedIndex = 1;
  list.dispatchEvent(new Event("change"));
  await find(".alert", "cannot load checkers.wasm"); // the server fails the first download
  await press("Try again");
  await find(".status", "Your move, as Black");

  await open("analyse");
  await find(".effort", "depth");
  await press("Import / export");
  (await find("dialog[open] textarea")).value = '[White "A"] 1. 32-28 $14 19-23 2-0';
  await press("Load this text");
  await find(".moves", "32-28 [+]=");
  await find(".engine button", "32-28|31-2|33-2|34-|35-30");
  await press("Clear");
  await open("analyse");
  await find(".status", "to move");
  await press("Undo");
  await find(".moves", "32-28");

  await open("mine");
  await find("table", "proven");
  const first = frame;
  frame = undefined;
  await open("mine");
  await press("Paste or copy");
  (await find("dialog[open] textarea")).value = "2\n0 *\n0 0";
  await press("Load this text");
  frame = first; // which hears of it as another tab would
  await find("details[open]", "OptimalD PO$");
  await open("learn");
  await find(".story", "Step on");
  await open("learn-paths");
  await find("table", "Jump points");
}

const verdict = await tour().then(() => "ok", String);
await fetch("verdict", { method: "POST", body: verdict });
