// Elements are made only here, and strings become text nodes: nothing is parsed as HTML, but for
// the rules page in its sandbox.

type Child = Node | string | null | false | undefined;
type Attributes = Record<string, string | number | undefined>;

/** The element of index.html with an ID. */
export function byId<T extends Element = HTMLElement>(id: string): T {
  const found = document.querySelector<T>(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, act: () => void, ...label: Child[]): HTMLElement {
  const element = html("button", { type: "button", ...attributes }, ...label);
  element.addEventListener("click", act);
  return element;
}

/** Replaces an element's children. */
export function fill(parent: Element, children: Child[]): void {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
}

/** A message of the compiler's, with what stands in backticks as code. */
export function prose(message: string): Child[] {
  return message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Sets a field's text, without moving the caret of one that has it already. */
export function setValue(field: HTMLInputElement, value: string): void {
  if (field.value !== value) field.value = value;
}

/** Makes a button copy a text, and say for a moment whether it could. */
export function copyOnClick(element: HTMLElement, text: () => string | Promise<string>): void {
  const label = element.textContent;
  element.ariaLive = "polite";
  element.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(await text());
      element.textContent = "Copied";
    } catch {
      element.textContent = "Could not copy";
    }
    setTimeout(() => fill(element, [label]), 1500);
  });
}

/** A name that any system takes for a file. */
export function fileName(name: string, extension: string): string {
  return `${name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.${extension}`;
}

export function saveFile(name: string, extension: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: fileName(name, extension) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function build<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}
