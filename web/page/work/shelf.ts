// The user's games and pieces in the browser's storage. Each has a key of its own, so that two tabs
// never write over each other's. What is stored outlives releases: add fields, and change none.

import { DEFAULTS, type GameState, type PieceState } from "../state";
import { withStorage } from "../storage";

const PREFIX = "betza-work:";

export type Subject =
  { subject: "piece"; piece: PieceState } | { subject: "game"; game: GameState };

export type Work = Subject & {
  version: 1;
  /** In milliseconds since 1970. */
  saved: number;
  /** The line that was edited last, which tells like games apart. */
  line?: string;
};

/** What the user has written of a piece or a game. A built-in game has none. */
export function textOf(work: Subject): string | null {
  return work.subject === "piece" ? work.piece.piece : work.game.source;
}

export function isSameText(one: Subject, other: Subject): boolean {
  return one.subject === other.subject && textOf(one) === textOf(other);
}

export function newKey(): string {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** What is under a key. Anything that this release cannot read is passed over, and left as it is. */
export function read(key: string): Work | undefined {
  return withStorage((storage) => {
    const stored = JSON.parse(storage.getItem(key) ?? "");
    const subject: Subject["subject"] = stored.subject;
    const work: Work = { ...stored, [subject]: { ...DEFAULTS[subject], ...stored[subject] } };
    return stored.version === 1 && stored[subject] && typeof textOf(work) === "string"
      ? work
      : undefined;
  });
}

/** Everything, the latest first. */
export function readAll(): [key: string, Work][] {
  const keys = withStorage(Object.keys)?.filter((key) => key.startsWith(PREFIX)) ?? [];
  const entry = (key: string): [string, Work][] => {
    const work = read(key);
    return work ? [[key, work]] : [];
  };
  return keys.flatMap(entry).sort(([, one], [, other]) => other.saved - one.saved);
}

/** Tells whether the browser took it. */
export function write(key: string, work: Subject & Partial<Pick<Work, "saved" | "line">>): boolean {
  const stored = JSON.stringify({ ...read(key), version: 1, saved: Date.now(), ...work });
  const store = (storage: Storage): boolean => {
    storage.setItem(key, stored);
    return true;
  };
  return withStorage(store) ?? false;
}

export function remove(key: string): void {
  withStorage((storage) => storage.removeItem(key));
}
