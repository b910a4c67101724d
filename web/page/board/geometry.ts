import type { Picture, Point, Tile } from "betza";

/** The drawing's units from a cell to its neighbour. */
export const UNIT = 48;

/** Where the cells of a picture lie on the screen. */
export class Geometry {
  readonly tiles: Map<string, Tile>;
  readonly size: Point;
  private readonly seams: string;
  private readonly fits = new Map<string, string>();

  constructor(
    picture: Picture,
    private readonly turned: boolean,
  ) {
    this.tiles = new Map(picture.tiles.map((tile) => [tile.name, tile]));
    this.seams = JSON.stringify(picture.seams);
    this.size = [picture.size[0] * UNIT, picture.size[1] * UNIT];
  }

  /** Whether a picture has these same cells. */
  isOf({ tiles, seams }: Picture, turned: boolean): boolean {
    const isKnown = ({ name, shade, level, corners }: Tile): boolean => {
      const own = this.tiles.get(name);
      if (own?.shade !== shade || own.level !== level) return false;
      const isSame = ([x, y]: Point, at: number): boolean =>
        own.corners[at]?.[0] === x && own.corners[at][1] === y;
      return own.corners.length === corners.length && corners.every(isSame);
    };
    const isAlike = turned === this.turned && JSON.stringify(seams) === this.seams;
    return isAlike && tiles.length === this.tiles.size && tiles.every(isKnown);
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
    const fit =
      this.fits.get(cell) ??
      `translate(${this.centre(cell)}) scale(${scale(this.tiles.get(cell))})`;
    this.fits.set(cell, fit);
    return fit;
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

/** How much of its size a piece can keep between a tile's edges. */
function scale(tile: Tile | undefined): number {
  const { corners = [], centre: [x, y] = [0, 0] } = tile ?? {};
  const distances = corners.map(([ax, ay], at) => {
    const [bx, by] = corners[(at + 1) % corners.length] ?? [ax, ay];
    return Math.abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / Math.hypot(bx - ax, by - ay);
  });
  return Math.min(1, ...distances.map((room) => room / 0.45).filter(Number.isFinite));
}
