// A dialog through which a file's text goes in and out.
import { Alert, box, button, html, labelled } from "./dom";

export class TextDialog {
  readonly alert = new Alert();
  /** For the owner's own controls. */
  readonly extras = box("extras");
  private readonly heading = html("h2");
  private readonly text = html("textarea", {
    rows: 11,
    spellcheck: "false",
    autocapitalize: "off",
  });
  private readonly field = html("div");
  private readonly picker = html("input", { type: "file", hidden: "" });
  private fileName = "";
  readonly element = html("dialog", { class: "text-dialog", "aria-label": "Import and export" });

  /** `load` closes the dialog when it has done, and fails with what is wrong. */
  constructor(load: (bytes: Uint8Array) => Promise<void>) {
    const loadText = (): void => {
      this.alert.attempt(() => load(new TextEncoder().encode(this.text.value)));
    };
    this.picker.onchange = (): void => {
      const file = this.picker.files?.[0];
      if (file) this.alert.attempt(async () => load(new Uint8Array(await file.arrayBuffer())));
      this.picker.value = "";
    };
    const actions = box(
      "row",
      button("Load this text", loadText),
      button("Open a file…", this.picker.click.bind(this.picker)),
      button("Copy", () => {
        this.alert.attempt(async () => navigator.clipboard.writeText(this.text.value));
      }),
      button("Download", this.download.bind(this)),
    );
    const closer = html("form", { method: "dialog" }, html("button", {}, "Close"));
    this.element.append(
      box("title", this.heading, closer),
      this.field,
      actions,
      this.extras,
      this.alert.element,
      this.picker,
    );
  }

  open(title: string, format: string, text: string, fileName: string): void {
    this.heading.textContent = title;
    this.field.replaceChildren(labelled(format, this.text));
    this.text.value = text;
    this.fileName = fileName;
    this.alert.say("");
    this.element.showModal();
    this.text.select();
  }

  private download(): void {
    const href = URL.createObjectURL(new Blob([this.text.value], { type: "text/plain" }));
    html("a", { href, download: this.fileName }).click();
    URL.revokeObjectURL(href);
  }
}
