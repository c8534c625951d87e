// A view's one state. The view asks one question at a time, and the answer to an older question is
// dropped. The style sheet hides what the state makes stale, by the view's `data-state`.
import { Alert, box, button, html } from "./dom";
import { DownloadError } from "./runner";

export type State = "loading" | "ready" | "working" | "failed";

export interface Question<T> {
  state: "loading" | "working";
  /** Shown while the answer is awaited. */
  waiting?: string;
  ask(isCurrent: () => boolean): Promise<T>;
  show(answer: T): void;
}

export class Activity {
  readonly alert = new Alert();
  private readonly waiting = html("p", { class: "aside waiting", role: "status" });
  private readonly retry = button("Try again", () => undefined);
  readonly element = box("activity", this.waiting, this.alert.element, this.retry);
  private questions = 0;

  /** `controls` are off while the view is loading, or has failed to. */
  constructor(
    private readonly view: HTMLElement,
    private readonly controls: HTMLFieldSetElement[] = [],
  ) {
    this.enter("loading", "Loading…");
  }

  get isLoaded(): boolean {
    return !this.view.hasAttribute("data-unloaded");
  }

  /** Drops the question that is being asked. */
  cancel(): void {
    this.questions++;
  }

  ask<T>(question: Question<T>): void {
    const number = ++this.questions;
    const isCurrent = (): boolean => number === this.questions;
    this.enter(question.state, question.waiting);
    question.ask(isCurrent).then(
      (answer) => {
        if (!isCurrent()) return;
        this.enter("ready");
        question.show(answer);
      },
      (error: unknown) => {
        if (!isCurrent()) return;
        this.enter("failed");
        this.alert.say((error as Error).message);
        this.retry.hidden = !(error instanceof DownloadError);
        this.retry.onclick = this.ask.bind(this, question);
      },
    );
  }

  private enter(state: State, waiting = ""): void {
    if (this.view.dataset.state === "failed") this.alert.say("");
    if (state === "loading" || state === "ready")
      this.view.toggleAttribute("data-unloaded", state === "loading");
    this.view.dataset.state = state;
    this.waiting.textContent = waiting;
    this.retry.hidden = true;
    for (const group of this.controls) group.disabled = !this.isLoaded;
  }
}
