import { writeLink } from "./link";
import type { Change, State } from "./state";

/** Browsers refuse a page that rewrites its address at each keystroke. In milliseconds. */
const PAUSE = 350;

/** Keeps the browser's address, and its history, up with the state. */
export class Address {
  private unwritten?: State;
  private timer?: number;
  /** Packing a source takes time, and entries must keep their order. */
  private writing: Promise<void> = Promise.resolve();
  private visits = 0;

  record(state: State, change: Change): void {
    if (change === "step") {
      this.flush();
      this.write(state, "pushState");
    } else {
      this.unwritten = state;
      this.timer ??= window.setTimeout(() => this.flush(), PAUSE);
    }
  }

  /** Drops what is not written yet, when the user has gone to another address. */
  forget(): void {
    this.unwritten = undefined;
    this.visits += 1;
  }

  private flush(): void {
    clearTimeout(this.timer);
    if (this.unwritten) this.write(this.unwritten, "replaceState");
    [this.unwritten, this.timer] = [undefined, undefined];
  }

  private write(state: State, how: "pushState" | "replaceState"): void {
    const visit = this.visits;
    const write = async (): Promise<void> => {
      const link = await writeLink(state);
      if (visit === this.visits && link !== location.hash) history[how](null, "", link);
    };
    this.writing = this.writing.then(write).catch(reportError);
  }
}
