import { writeLink } from "./link";
import { type Change, DEFAULTS, type State } from "./state";
import { withStorage } from "./storage";

/** Browsers refuse a page that rewrites its address at each keystroke. In milliseconds. */
const PAUSE = 350;
/** Where a tab leaves the state that its address had not caught up with. */
const KEY = "betza-unwritten";

/** Keeps the browser's address, and its history, up with the state. */
export class Address {
  private unwritten?: State;
  /** The last state, until the address holds it. */
  private ahead?: State;
  private timer?: number;
  /** Packing a source takes time, and entries must keep their order. */
  private writing: Promise<void> = Promise.resolve();
  private visits = 0;

  constructor() {
    addEventListener("pagehide", () => {
      const left = JSON.stringify({ link: location.hash, state: this.ahead });
      withStorage((storage) => storage.setItem(KEY, left), "session");
    });
  }

  /** The state that a reload of this address has cut off, if it has. */
  recover(): State | undefined {
    const take = (storage: Storage): State | undefined => {
      const { link, state } = JSON.parse(storage.getItem(KEY) ?? "{}");
      storage.removeItem(KEY);
      if (link !== location.hash || !state) return undefined;
      const piece = { ...DEFAULTS.piece, ...state.piece };
      return { ...DEFAULTS, ...state, piece, game: { ...DEFAULTS.game, ...state.game } };
    };
    return withStorage(take, "session");
  }

  record(state: State, change: Change): void {
    this.ahead = state;
    if (change === "step" || change === "branch") {
      this.flush();
      this.write(state, "pushState");
    } else {
      this.unwritten = state;
      this.timer ??= window.setTimeout(() => this.flush(), PAUSE);
    }
  }

  /** Drops what is not written yet, when the user has gone to another address. */
  forget(): void {
    [this.unwritten, this.ahead] = [undefined, undefined];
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
      if (state === this.ahead && link === location.hash) this.ahead = undefined;
    };
    this.writing = this.writing.then(write).catch(reportError);
  }
}
