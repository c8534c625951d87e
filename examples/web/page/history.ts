// The buttons that undo and redo a view's work.
import { button } from "./dom";
import { onStoreChange } from "./store";

export interface Undoable {
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  undo(): void;
  redo(): void;
}

export class History {
  readonly undoButton = button("Undo", () => {
    this.work().undo();
  });
  readonly redoButton = button("Redo", () => {
    this.work().redo();
  });
  readonly buttons = [this.undoButton, this.redoButton];

  constructor(private readonly work: () => Undoable) {
    onStoreChange(this.refresh.bind(this));
  }

  refresh(): void {
    this.undoButton.disabled = !this.work().canUndo;
    this.redoButton.disabled = !this.work().canRedo;
  }
}
