// All that a person makes or sets. It outlasts a reload, is shared between tabs, and can be undone.
// Where the browser refuses to store, it lasts as long as the page does.

const PREFIX = "bough-1:";
const [MOST_STEPS, MOST_KEPT_HISTORY] = [500, 200_000];

/** Why a store has another value now. */
export type Cause = "edit" | "history" | "elsewhere";

const stores = new Map<string, Store<unknown>>();
const listeners: ((store: Store<unknown>, cause: Cause) => void)[] = [];

function readText(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

function writeText(key: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

function parsed(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** The last texts of a list that fit in the browser's storage. */
function latest(texts: string[]): string[] {
  let size = 0;
  const tooOld = texts.findLastIndex((text) => (size += text.length) > MOST_KEPT_HISTORY);
  return texts.slice(Math.min(tooOld + 1, texts.length - 1));
}

/** Work comes before its history, where there is no room for both. */
function dropStoredHistory(): void {
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX) && key.endsWith(":history")) localStorage.removeItem(key);
  } catch {
    // The browser stores nothing at all.
  }
}

export class Store<T> {
  private text = "null";
  /** What the browser held when this tab last looked. */
  private seen: string | null = null;
  private past: string[] = [];
  private future: string[] = [];
  isUnsaved = false;

  constructor(
    private readonly key: string,
    private readonly initial: T,
  ) {
    this.adoptStored();
  }

  /** A copy, which the caller may change. */
  get value(): T {
    return (parsed(this.text) as T | null) ?? structuredClone(this.initial);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** A step that can be undone. What another tab has just written stays in the history. */
  change(value: T): void {
    this.adoptStored();
    if (JSON.stringify(value) === JSON.stringify(this.value)) return;
    this.past = [...this.past.slice(-MOST_STEPS), this.text];
    this.future = [];
    this.write(JSON.stringify(value), "edit");
  }

  /** Adds to the last step, or changes a setting. It gives way to what another tab has written. */
  amend(value: T): void {
    if (!this.follow() && JSON.stringify(value) !== this.text)
      this.write(JSON.stringify(value), "edit");
  }

  undo(): void {
    if (!this.follow()) this.travel(this.past, this.future);
  }

  redo(): void {
    if (!this.follow()) this.travel(this.future, this.past);
  }

  /** Takes up what another tab has written, and says whether there was anything. */
  follow(): boolean {
    const isNews = this.adoptStored();
    if (isNews) this.announce("elsewhere");
    return isNews;
  }

  private travel(from: string[], to: string[]): void {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.write(text, "history");
  }

  private adoptStored(): boolean {
    const stored = readText(this.key);
    if (stored === null || stored === this.seen) return false;
    const kept = parsed(readText(`${this.key}:history`)) as [string[], string[]] | null;
    const [past, future] = kept ?? [[], []];
    this.past = this.isUnsaved ? [...past, this.text] : past;
    this.future = future;
    this.text = this.seen = stored;
    this.isUnsaved = false;
    return true;
  }

  private write(text: string, cause: Cause): void {
    this.text = text;
    if (this.canUndo || this.canRedo)
      writeText(`${this.key}:history`, JSON.stringify([latest(this.past), latest(this.future)]));
    if (!writeText(this.key, text)) dropStoredHistory();
    this.isUnsaved = !writeText(this.key, text);
    this.seen = this.isUnsaved ? this.seen : text;
    this.announce(cause);
  }

  private announce(cause: Cause): void {
    for (const listener of listeners) listener(this, cause);
  }
}

/** The one store of this key. */
export function storeOf<T>(key: string, initial: T): Store<T> {
  const store = stores.get(key) ?? new Store<unknown>(key, initial);
  stores.set(key, store);
  return store as Store<T>;
}

export function onStoreChange(listener: (store: Store<unknown>, cause: Cause) => void): void {
  listeners.push(listener);
}

/** Whether work that could be undone would be lost with the page. */
export function hasUnsavedWork(): boolean {
  return [...stores.values()].some((store) => store.isUnsaved && store.canUndo);
}

// A page in the browser's cache hears of no change until it is shown again.
for (const name of ["storage", "pageshow", "focus"]) {
  addEventListener(name, () => {
    for (const store of stores.values()) store.follow();
  });
}
