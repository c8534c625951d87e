// The page's tabs. The address's fragment names the one that is shown.
import { Analyse } from "./analyse";
import { button, html, icon, type View } from "./dom";
import { endOf } from "./game";
import { MineView } from "./mine";
import { Paths } from "./paths";
import { Play } from "./play";
import { hasUnsavedWork, onStoreChange, storeOf } from "./store";
import { Tree } from "./tree";

const play: Play = new Play((game, flipped) => {
  const end = endOf(game);
  analyse.adopt(game, { index: end ? game.items.indexOf(end) : -1, flipped });
  location.hash = "analyse";
});
const analyse: Analyse = new Analyse((game) => {
  play.adopt(game);
  location.hash = "play";
});
const views = new Map<string, View>([
  ["#play", play],
  ["#analyse", analyse],
  ["#mine", new MineView()],
  ["#learn", new Tree()],
  ["#learn-paths", new Paths()],
]);
const theme = storeOf("theme", "");
const warning = html("p", { class: "alert banner", role: "alert" });
let current: View | undefined;

function route(): void {
  const name = views.has(location.hash) ? location.hash : "#play";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  current?.leave();
  current = views.get(name) ?? play;
  document.body.classList.toggle("learning", name.startsWith("#learn"));
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    const isHere = link.closest("header") ? name.startsWith(link.hash) : name === link.hash;
    link.ariaCurrent = isHere ? "page" : null;
  }
  document.querySelector("main")?.replaceChildren(current.element);
  current.enter();
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  theme.amend(style.colorScheme);
}

document.documentElement.style.colorScheme = theme.value;
document.querySelector("main")?.before(warning);
document.querySelector("header")?.append(button(icon("theme"), switchTheme, "Light or dark"));
onStoreChange(() => {
  warning.textContent = hasUnsavedWork()
    ? "This browser will not store your work, so it lasts only until the page is closed."
    : "";
});
addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});
addEventListener("keydown", ({ ctrlKey, metaKey, shiftKey, key, target }) => {
  const isTyping = (target as Element).closest("input:not([type]), textarea, dialog");
  if ((ctrlKey || metaKey) && key.toLowerCase() === "z" && !isTyping)
    current?.history[shiftKey ? "redoButton" : "undoButton"].click();
});
addEventListener("hashchange", route);
route();
