// Decides when changed text goes to Rust, which recompiles on every handover.

/** Long enough to skip the keystrokes inside a word, short enough to feel immediate. */
const TYPING_PAUSE_MS = 90;
/** Someone who never pauses, or holds a key down, still sees the picture follow. */
const LONGEST_WAIT_MS = 400;

export class Handover {
  private pause: number | undefined;
  private deadline: number | undefined;

  constructor(
    private readonly sendText: () => void,
    private readonly endPageStep: () => void,
  ) {}

  /** Whether the editor holds newer text than Rust does. */
  get isPending(): boolean {
    return this.deadline !== undefined;
  }

  schedule(): void {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.flush(), TYPING_PAUSE_MS);
    this.deadline ??= setTimeout(() => this.flush(), LONGEST_WAIT_MS);
  }

  cancel(): void {
    clearTimeout(this.pause);
    clearTimeout(this.deadline);
    this.pause = this.deadline = undefined;
  }

  flush(): void {
    if (!this.isPending) return;
    this.cancel();
    this.sendText();
  }

  /** Flushes, and keeps what follows out of the same step of the page's undo history. */
  endStep(): void {
    this.flush();
    this.endPageStep();
  }
}
