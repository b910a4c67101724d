import type { Picture, Point, Tile } from "betza";

/** The drawing's units from a cell to its neighbour. */
export const UNIT = 48;

/** Where the cells of a picture lie on the screen. */
export class Geometry {
  readonly tiles: Map<string, Tile>;
  readonly size: Point;

  constructor(
    picture: Picture,
    private readonly turned: boolean,
  ) {
    this.tiles = new Map(picture.tiles.map((tile) => [tile.name, tile]));
    this.size = [picture.size[0] * UNIT, picture.size[1] * UNIT];
  }

  place([x, y]: Point): Point {
    return this.turned ? [this.size[0] - x * UNIT, this.size[1] - y * UNIT] : [x * UNIT, y * UNIT];
  }

  centre(cell: string): Point {
    return this.place(this.tiles.get(cell)?.centre ?? [0, 0]);
  }

  /** A cell's polygon, as path data. */
  outline(cell: string): string {
    const corners = this.tiles.get(cell)?.corners.map((corner) => this.place(corner));
    return corners ? `M${corners.join("L")}Z` : "";
  }

  /** The transform that puts a drawing on a cell, and shrinks it if the cell is narrow. */
  fit(cell: string): string {
    const { corners = [], centre: [x, y] = [0, 0] } = this.tiles.get(cell) ?? {};
    const distances = corners.map(([ax, ay], at) => {
      const [bx, by] = corners[(at + 1) % corners.length] ?? [ax, ay];
      return Math.abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / Math.hypot(bx - ax, by - ay);
    });
    const scale = Math.min(1, ...distances.map((room) => room / 0.45).filter(Number.isFinite));
    return `translate(${this.centre(cell)}) scale(${scale})`;
  }

  /** Whether a line between two cells would cross a seam or join levels, and so mislead. */
  areApart(one: string, other: string): boolean {
    const [[ax, ay], [bx, by]] = [this.centre(one), this.centre(other)];
    const isFar =
      Math.max(Math.abs(ax - bx) / this.size[0], Math.abs(ay - by) / this.size[1]) > 0.62;
    return isFar || this.tiles.get(one)?.level !== this.tiles.get(other)?.level;
  }

  /** The nearest cell in a direction of the screen, for the arrow keys. */
  beside(cell: string, [dx, dy]: Point): string {
    const [x, y] = this.centre(cell);
    let [best, least] = [cell, Number.POSITIVE_INFINITY];
    for (const name of this.tiles.keys()) {
      const [tx, ty] = this.centre(name);
      const along = (tx - x) * dx + (ty - y) * dy;
      // A hex has two such neighbours. The bias makes left the way back from right.
      const across = Math.abs((tx - x) * dy - (ty - y) * dx - 0.1);
      const cost = along + 2 * across;
      if (along > UNIT / 10 && across < 2 * along && cost < least) [best, least] = [name, cost];
    }
    return best;
  }
}
