// The state as the part of an address after `#`. Links outlive releases: add keys, and never
// change or remove one. docs/playground.md lists them.

import { pack, unpack } from "./packing";
import { DEFAULTS, type GameState, type PieceState, type State } from "./state";

/** How a value is written. Reading throws if the text is no such value. */
interface Codec<T> {
  read(text: string): T | Promise<T>;
  write(value: T): string | Promise<string>;
}

type Keys<T> = { [Field in keyof T]: [key: string, codec: Codec<T[Field]>] };

const text: Codec<string> = {
  read: decodeURIComponent,
  // What Betza strings and boards are written with stays readable.
  write: (value) =>
    encodeURIComponent(value.replace(/\p{Surrogate}/gu, "\ufffd")).replace(
      /%(5B|5D|3F|3A|40|2F)/g,
      decodeURIComponent,
    ),
};

const list: Codec<string[]> = {
  read: (items) => (items ? items.split(",").map(decodeURIComponent) : []),
  write: (items) => items.map(text.write).join(","),
};

const packed: Codec<string | null> = { read: unpack, write: (value) => pack(value ?? "") };

function choice<T>(values: Record<string, T>): Codec<T> {
  const words = Object.keys(values);
  return {
    read(word) {
      if (!words.includes(word)) throw new Error(`it takes ${words.join(" or ")}`);
      return values[word] as T;
    },
    write: (value) => words.find((word) => values[word] === value) ?? "",
  };
}

const flag = choice({ 0: false, 1: true });

const count: Codec<number | null> = {
  read(digits) {
    if (!/^\d{1,9}$/.test(digits)) throw new Error("it takes a whole number");
    return Number(digits);
  },
  write: String,
};

const PIECE: Keys<PieceState> = {
  piece: ["piece", text],
  board: ["board", text],
  dialect: ["dialect", text],
  at: ["at", text],
  side: ["side", choice({ white: "white", black: "black" } as const)],
  unmoved: ["unmoved", flag],
  friends: ["friends", list],
  foes: ["foes", list],
  compare: ["compare", text],
};

const GAME: Keys<GameState> = {
  game: ["game", text],
  variant: ["variant", text],
  ignoreUnplayed: ["ignore-unplayed", flag],
  fen: ["fen", text],
  moves: ["moves", list],
  ply: ["ply", count],
  you: ["you", text],
  level: ["level", choice({ easy: "easy", medium: "medium", hard: "hard" } as const)],
  source: ["source", packed],
};

const EXPORT: Keys<Pick<State, "format" | "lossy">> = {
  format: ["export", text],
  lossy: ["lossy", flag],
};

/** The link to the view that is open. */
export async function writeLink(state: State): Promise<string> {
  const subject =
    state.subject === "piece"
      ? await writeKeys(PIECE, state.piece, DEFAULTS.piece, "piece")
      : await writeGame(state.game);
  const output = state.exporting ? await writeKeys(EXPORT, state, DEFAULTS, "format") : [];
  return `#${[...subject, ...output].join("&")}`;
}

/** What a link sets, and a sentence on each part of it that was not used. */
export async function readLink(link: string): Promise<[Partial<State>, faults: string[]]> {
  const reader = new Reader(link);
  const subject = reader.has("game") || reader.has("source") ? "game" : "piece";
  const exporting = reader.has("export");
  if (reader.has("source")) reader.refuse("game", "`source` takes its place");
  const state: Partial<State> = { subject, exporting };
  if (subject === "piece") state.piece = await reader.take(PIECE, DEFAULTS.piece);
  else state.game = await reader.take(GAME, DEFAULTS.game);
  if (exporting) Object.assign(state, await reader.take(EXPORT, DEFAULTS));
  return [state, reader.finish()];
}

function writeGame(game: GameState): Promise<string[]> {
  if (game.source === null) return writeKeys(GAME, game, DEFAULTS.game, "game");
  return writeKeys(GAME, { ...game, game: DEFAULTS.game.game }, DEFAULTS.game, "source");
}

function fields<T>(keys: Keys<T>): (keyof T)[] {
  return Object.keys(keys) as (keyof T)[];
}

function writeKeys<T>(keys: Keys<T>, values: T, usual: T, always: keyof T): Promise<string[]> {
  const differs = (field: keyof T): boolean =>
    field === always || JSON.stringify(values[field]) !== JSON.stringify(usual[field]);
  const write = async (field: keyof T): Promise<string> =>
    `${keys[field][0]}=${await keys[field][1].write(values[field])}`;
  return Promise.all(fields(keys).filter(differs).map(write));
}

/** Unlike `URLSearchParams` it keeps `+`, which names a promoted piece, and reports bad escapes. */
class Reader {
  private readonly unread = new Map<string, string>();
  private readonly faults: string[] = [];

  constructor(link: string) {
    for (const part of link.replace(/^#/, "").split("&").filter(Boolean)) {
      const [key = "", ...value] = part.split("=");
      if (this.has(key)) this.faults.push(`The link has \`${key}\` twice; the last is used.`);
      this.unread.set(key, value.join("="));
    }
  }

  has(key: string): boolean {
    return this.unread.has(key);
  }

  /** Leaves a key out, and says why if the link has it. */
  refuse(key: string, reason: string): void {
    if (this.unread.delete(key)) this.faults.push(`The link's \`${key}\` is not used: ${reason}.`);
  }

  async take<T>(keys: Keys<T>, usual: T): Promise<T> {
    const values = {} as T;
    for (const field of fields(keys)) {
      const [key, codec] = keys[field];
      const written = this.unread.get(key);
      values[field] = usual[field];
      try {
        if (written !== undefined) values[field] = await codec.read(written);
        this.unread.delete(key);
      } catch (error) {
        const reason =
          error instanceof URIError ? "a `%` is out of place" : (error as Error).message;
        this.refuse(key, reason);
      }
    }
    return values;
  }

  finish(): string[] {
    for (const key of this.unread.keys()) this.refuse(key, "this view has no such key");
    return this.faults;
  }
}
