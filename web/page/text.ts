// What an edit has done to a text.

/** How many characters two texts share at their start, and then at their end. */
export function sharedEnds(one: string, other: string): [start: number, end: number] {
  const most = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && one[start] === other[start]) start += 1;
  while (start + end < most && one.at(-1 - end) === other.at(-1 - end)) end += 1;
  return [start, end];
}

/** Whether so little is left of a text that the new one is another, and no version of it. */
export function isReplaced(old: string, text: string): boolean {
  const [start, end] = sharedEnds(old, text);
  return 2 * (start + end) < old.length;
}

export function onlyDeletes(old: string, text: string): boolean {
  const [start, end] = sharedEnds(old, text);
  return start + end === text.length;
}

/** The line of a text at which it first differs from an older one. */
export function changedLine(old: string, text: string): string {
  const [start] = sharedEnds(old, text);
  const lines = [...text.slice(0, start).split("\n").slice(-1), text.slice(start, start + 200)];
  return lines.join("").trim().split("\n")[0] ?? "";
}
