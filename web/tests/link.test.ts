import assert from "node:assert/strict";
import { test } from "node:test";
import { readLink, writeLink } from "../page/link";
import { MOST_BYTES, pack } from "../page/packing";
import { DEFAULTS, type State } from "../page/state";

const PIECE = {
  piece: "[F?R]",
  board: "8x8",
  dialect: "diagram",
  at: "",
  side: "white",
  unmoved: false,
  friends: [],
  foes: [],
  compare: "",
};
const GAME = {
  game: "chess",
  source: null,
  variant: "",
  ignoreUnplayed: false,
  fen: "",
  moves: [],
  ply: null,
  you: "",
  level: "medium",
};
const SOURCE = "eJxLT8xNVcjNzEtVSK0oSc1LKVZIzkgtLlZQVji8kgsAoIwKjg";

// People have these links. Add to the list, and change no link in it.
const RELEASED: [string, object][] = [
  ["", { subject: "piece", exporting: false, piece: PIECE }],
  [
    "#piece=[F?R]&board=8x8&at=d4",
    { subject: "piece", exporting: false, piece: { ...PIECE, at: "d4" } },
  ],
  [
    "#piece=%5BW%3FB%5D%20N&board=8x8:torus&dialect=xboard&at=a1&side=black&unmoved=1&friends=b2&foes=c3,d4&compare=(1%2C2)",
    {
      subject: "piece",
      exporting: false,
      piece: {
        piece: "[W?B] N",
        board: "8x8:torus",
        dialect: "xboard",
        at: "a1",
        side: "black",
        unmoved: true,
        friends: ["b2"],
        foes: ["c3", "d4"],
        compare: "(1,2)",
      },
    },
  ],
  [
    "#game=shogi&fen=4k4/9%20w&moves=b2-h8=+B,e5-f6%2Cxf5,P@e5&export=sjaak&lossy=1",
    {
      subject: "game",
      exporting: true,
      format: "sjaak",
      lossy: true,
      game: { ...GAME, game: "shogi", fen: "4k4/9 w", moves: ["b2-h8=+B", "e5-f6,xf5", "P@e5"] },
    },
  ],
  [
    `#variant=2&ignore-unplayed=1&source=${SOURCE}`,
    {
      subject: "game",
      exporting: false,
      game: {
        ...GAME,
        source: "game mine extends chess # é\n",
        variant: "2",
        ignoreUnplayed: true,
      },
    },
  ],
  [
    "#game=chess&moves=e2-e4&ply=0&you=black&level=hard",
    {
      subject: "game",
      exporting: false,
      game: { ...GAME, moves: ["e2-e4"], ply: 0, you: "black", level: "hard" },
    },
  ],
];

test("the links of every release open as they did, and are written again whole", async () => {
  for (const [link, state] of RELEASED) {
    assert.deepEqual(await readLink(link), [state, []]);
    assert.deepEqual(await readLink(await writeLink({ ...DEFAULTS, ...state })), [state, []]);
  }
});

test("any text survives a link", async () => {
  const odd = 'a&b=c#d%,e+f "<é🐴>\n%41';
  const game = { ...DEFAULTS.game, source: odd.repeat(5000), variant: odd, moves: [odd, odd] };
  const state: State = { ...DEFAULTS, subject: "game", game };
  const { hash } = new URL(await writeLink(state), "file:///");
  assert.deepEqual((await readLink(hash))[0].game, game);
});

test("each part that is not used is named", async () => {
  const faults: [string, RegExp][] = [
    ["#piece=100%", /`piece`.*out of place/],
    ["#game=chess&ply=-1", /whole number/],
    ["#side=red", /white or black/],
    ["#piece=N&piece=B", /twice/],
    ["#game=chess&at=d4", /`at`.*no such key/],
    [`#game=shogi&source=${SOURCE}`, /`game`.*takes its place/],
    [`#source=${SOURCE.slice(0, -4)}`, /cut short/],
    [`#source=${await pack(" ".repeat(MOST_BYTES + 1))}`, /limit of 16 MiB/],
  ];
  for (const [link, fault] of faults) assert.match((await readLink(link))[1].join(), fault);
});
