import type { Picture, Point } from "betza";
import { fill, html, svg } from "../dom";
import { Geometry } from "./geometry";
import { stacked } from "./levels";
import { seams } from "./seams";

/** What is drawn on a board, from the bottom up. */
export type Layer = "ground" | "lines" | "pieces" | "top";

const MARGIN = 6;
const NARROW = matchMedia("(width < 520px)");

/** A picture's cells in SVG, with layers to draw on. */
export class Board {
  readonly element = html("div", { class: "board" });
  /** What lies over the cells. They have an image of their own, and so are painted only once. */
  readonly overlay = svg("svg", { class: "overlay" });
  geometry?: Geometry;
  private readonly cells = svg("svg", { class: "cells" });
  private readonly layers: Record<Layer, SVGGElement> = {
    ground: svg("g"),
    lines: svg("g"),
    pieces: svg("g"),
    top: svg("g"),
  };

  constructor(parent: HTMLElement) {
    this.overlay.append(...Object.values(this.layers));
    this.element.append(this.cells, this.overlay);
    parent.append(this.element);
  }

  /** Lays out the cells. Those of the last picture stay if they are the same, as a drag needs. */
  lay(given: Picture, turned = false): Geometry {
    const picture = NARROW.matches ? stacked(given) : given;
    if (this.geometry?.isOf(picture, turned)) return this.geometry;
    const geometry = new Geometry(picture, turned);
    this.geometry = geometry;
    const [width, height] = geometry.size.map((length) => length + 2 * MARGIN);
    for (const image of [this.cells, this.overlay]) {
      image.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
    }
    this.element.style.setProperty("--width", String(width));
    this.element.classList.toggle("laid-out", picture.has_layout);
    fill(this.cells, [
      ...tiles(picture, geometry),
      ...seams(picture, geometry),
      ...labels(picture, geometry),
    ]);
    return geometry;
  }

  draw(layer: Layer, drawings: (SVGElement | null | false)[]): void {
    fill(this.layers[layer], drawings);
  }

  clear(): void {
    this.geometry = undefined;
    for (const group of [this.cells, ...Object.values(this.layers)]) group.replaceChildren();
  }
}

function tiles(picture: Picture, geometry: Geometry): SVGElement[] {
  const cells = picture.tiles.map(({ name, shade }) =>
    svg("path", { class: `tile shade-${shade}`, d: geometry.outline(name), "data-cell": name }),
  );
  // The cells cover the inner half of this stroke, which leaves a frame of any shape.
  const all = picture.tiles.map((tile) => geometry.outline(tile.name)).join("");
  return [svg("path", { class: "frame", d: all }), ...cells];
}

function labels(picture: Picture, geometry: Geometry): SVGElement[] {
  const label = (kind: string, text: string, centre: Point): SVGElement => {
    const [x, y] = geometry.place(centre);
    return svg("text", { class: kind, x, y }, text);
  };
  return picture.has_layout
    ? picture.tiles.map((tile) => label("cell-name", tile.name, tile.centre))
    : picture.labels.map(({ text, centre }) => label("label", text, centre));
}
