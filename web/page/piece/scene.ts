// A scene may name cells that its board lacks: from a link, or while a size is being typed.

import type { Diagnostic, Picture, Scene } from "betza";
import { fault } from "../findings";

/** A link may spell a cell in either letter case. */
export function isSameCell(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** What can be drawn of a scene on an empty board, and a warning for each piece that cannot. */
export function usable(scene: Scene, { tiles }: Picture): [Scene, Diagnostic[]] {
  const holders = new Map<string, string>(tiles.map(({ name }) => [name.toLowerCase(), ""]));
  const warnings: Diagnostic[] = [];
  const fitting = (cells: string[], who: string, outcome: string): string[] =>
    cells.filter((cell) => {
      const holder = holders.get(cell.toLowerCase());
      if (holder === "" || holder === who) return holders.set(cell.toLowerCase(), who);
      const [code, reason] = holder
        ? ["bad-scene", `${holder} is on \`${cell}\` already`]
        : ["unknown-cell", `\`${cell}\` is not a cell of the board`];
      warnings.push({ ...fault(`${reason}, so ${outcome}`), code, severity: "warning" });
      return false;
    });
  const [at] = fitting(scene.at ? [scene.at] : [], "the piece", "the piece is put in the middle");
  const friends = fitting(scene.friends ?? [], "a friend", "the friend there is left out");
  const foes = fitting(scene.foes ?? [], "a foe", "the foe there is left out");
  return [{ at, friends, foes }, warnings];
}
