// Glued edges, marked as in the exported SVG: one arrowhead for the files, and two for the ranks.

import type { Picture, Point } from "betza";
import { svg } from "../dom";
import type { Geometry } from "./geometry";

export function seams(picture: Picture, geometry: Geometry): SVGElement[] {
  return picture.seams.map(({ line, pair }) => {
    const points = line.map((point) => geometry.place(point));
    const edge = svg("path", { d: `M${points.join("L")}` });
    const whole = edge.getTotalLength();
    const head = (length: number): SVGElement => {
      const at = (along: number): Point => {
        const { x, y } = edge.getPointAtLength(along);
        return [x, y];
      };
      const [[x, y], [nextX, nextY]] = [at(length), at(length + 1)];
      const angle = (Math.atan2(nextY - y, nextX - x) * 180) / Math.PI;
      return svg("path", {
        class: "head",
        d: "M6 0L-5 6V-6Z",
        transform: `translate(${x} ${y}) rotate(${angle})`,
      });
    };
    const places = (whole > 200 ? [0.25, 0.75] : [0.5]).flatMap((share) =>
      (pair === 0 ? [0] : [-5, 5]).map((shift) => share * whole + shift),
    );
    return svg("g", { class: `seam pair-${pair}` }, edge, ...places.map(head));
  });
}
