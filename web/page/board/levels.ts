// A cube's levels lie side by side, which leaves a phone's cells too small to tap.

import type { Picture, Point } from "betza";

/** The cells and labels that fit across a phone at a size for a finger. */
const ACROSS = 12.5;
/** The room around a cell's middle, and around a label's. */
const [CELL, LABEL] = [0.5, 0.3];

interface Box {
  low: Point;
  high: Point;
}

/** The picture with fewer levels in a row, if it has several. */
export function stacked(picture: Picture): Picture {
  const { tiles, labels, seams } = picture;
  const levels = [...new Set(tiles.map(({ level }) => level))].sort((one, other) => one - other);
  if (levels.length < 2 || picture.has_layout || picture.size[0] <= ACROSS) return picture;
  const centres = (level: number): Point[] =>
    tiles.filter((tile) => tile.level === level).map(({ centre }) => centre);
  const cells = levels.map((level) => around(centres(level), CELL));
  const nearest = (point: Point): number => {
    const distances = cells.map((box) => distance(box, point));
    return distances.indexOf(Math.min(...distances));
  };
  const boxes = cells.map(({ low, high }, at) => {
    const named = around(
      labels.map(({ centre }) => centre).filter((it) => nearest(it) === at),
      LABEL,
    );
    return around(
      [low, high, named.low, named.high].filter(([x]) => Number.isFinite(x)),
      0,
    );
  });
  const pitch = (axis: 0 | 1): number =>
    Math.max(...boxes.map(({ low, high }) => high[axis] - low[axis])) + 0.2;
  const [width, height] = [pitch(0), pitch(1)];
  const across = Math.max(1, Math.floor(ACROSS / width));
  const moved =
    (at: number) =>
    ([x, y]: Point): Point => {
      const [left, top] = boxes[at]?.low ?? [0, 0];
      return [x - left + (at % across) * width, y - top + Math.floor(at / across) * height];
    };
  return {
    ...picture,
    size: [across * width - 0.2, Math.ceil(levels.length / across) * height - 0.2],
    tiles: tiles.map((tile) => {
      const move = moved(levels.indexOf(tile.level));
      return { ...tile, centre: move(tile.centre), corners: tile.corners.map(move) };
    }),
    labels: labels.map((label) => ({
      ...label,
      centre: moved(nearest(label.centre))(label.centre),
    })),
    seams: seams.map((seam) => ({
      ...seam,
      line: seam.line.map((point) => moved(nearest(point))(point)),
    })),
  };
}

function around(points: Point[], room: number): Box {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return {
    low: [Math.min(...xs) - room, Math.min(...ys) - room],
    high: [Math.max(...xs) + room, Math.max(...ys) + room],
  };
}

function distance({ low, high }: Box, [x, y]: Point): number {
  return Math.hypot(Math.max(low[0] - x, 0, x - high[0]), Math.max(low[1] - y, 0, y - high[1]));
}
