// The page's tabs. The address's fragment names the one that is shown.
import { Analyse } from "./analyse";
import { button, icon, type View } from "./dom";
import { endOf } from "./game";
import { MineView } from "./mine";
import { Paths } from "./paths";
import { Play } from "./play";
import { keep, recall } from "./storage";
import { Tree } from "./tree";

const play: Play = new Play((game, flipped) => {
  if (analyse.adopt(game, endOf(game), flipped)) location.hash = "analyse";
});
const analyse: Analyse = new Analyse((game) => {
  if (play.adopt(game)) location.hash = "play";
});
const views = new Map<string, View>([
  ["#play", play],
  ["#analyse", analyse],
  ["#mine", new MineView()],
  ["#learn", new Tree()],
  ["#learn-paths", new Paths()],
]);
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
  keep("theme", style.colorScheme);
}

document.documentElement.style.colorScheme = (recall("theme") as string | null) ?? "";
document.querySelector("header")?.append(button(icon("theme"), switchTheme, "Light or dark"));
addEventListener("hashchange", route);
route();
