// Controls that play, pause and step through something that has been worked out already.
import { box, button, html, icon, prefersStillness } from "./dom";

export class Timeline {
  private readonly slider = html("input", { type: "range", min: 0, "aria-label": "Step" });
  private readonly toggle = button(icon("play"), this.playOrPause.bind(this), "Play");
  private frame = 0;
  private stepMs = 0;
  readonly element = box(
    "steering",
    button(icon("first"), this.move.bind(this, -Infinity), "To the start"),
    button(icon("back"), this.move.bind(this, -1), "One step back"),
    this.toggle,
    button(icon("forward"), this.move.bind(this, 1), "One step on"),
    button(icon("last"), this.move.bind(this, Infinity), "To the end"),
    this.slider,
  );

  constructor(private readonly draw: (step: number) => void) {
    this.slider.oninput = this.move.bind(this, 0);
  }

  /** A whole run takes at most `longestMs`. */
  load(steps: number, stepMs: number, longestMs: number, begin: "start" | "end" | "playing"): void {
    this.slider.max = String(steps);
    this.stepMs = Math.min(stepMs, longestMs / steps);
    this.move(begin === "start" ? -Infinity : Infinity);
    if (begin === "playing" && !prefersStillness()) this.playOrPause();
  }

  redraw(): void {
    this.draw(this.slider.valueAsNumber);
  }

  pause(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.showToggle("play", "Play");
  }

  private showToggle(name: "play" | "pause", label: string): void {
    this.toggle.replaceChildren(icon(name));
    this.toggle.title = this.toggle.ariaLabel = label;
  }

  private move(steps: number): void {
    this.pause();
    this.goTo(this.slider.valueAsNumber + steps);
  }

  private goTo(step: number): void {
    this.slider.valueAsNumber = Math.max(0, Math.min(step, Number(this.slider.max)));
    this.draw(this.slider.valueAsNumber);
  }

  private playOrPause(): void {
    if (this.frame) {
      this.pause();
      return;
    }
    const first = this.slider.value === this.slider.max ? 0 : this.slider.valueAsNumber + 1;
    const began = performance.now();
    const advance = (): void => {
      const step = first + Math.floor((performance.now() - began) / this.stepMs);
      if (step !== this.slider.valueAsNumber) this.goTo(step);
      if (step < Number(this.slider.max)) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.showToggle("pause", "Pause");
    advance();
  }
}
