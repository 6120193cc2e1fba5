/** An element with properties and children. Strings become text, never markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

let ruler: CanvasRenderingContext2D | undefined;

export function textWidth(text: string, font: string): number {
  ruler ??= create("canvas").getContext("2d") as CanvasRenderingContext2D;
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** Sets the text of an element, which is hidden while it has none. */
export function showText(element: HTMLElement, text: string | null = ""): void {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

/** The window that now holds a node, which need not be the one that made it. */
export function windowOf(node: Element): typeof window {
  return node.ownerDocument.defaultView ?? window;
}

/**
 * Unlike a `<style>`, a constructed sheet passes any Content-Security-Policy. It serves only the document that
 * made it, so call this whenever the host is connected.
 */
export function adoptStyles(root: ShadowRoot, css: string): void {
  const sheet = new (windowOf(root.host).CSSStyleSheet)();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
}

const HOST_TAG = "kernreg-host";

/** An element that has the events "connect" and "disconnect". Only a custom one can know of those. */
export function createHost(): HTMLElement {
  if (!customElements.get(HOST_TAG)) {
    customElements.define(
      HOST_TAG,
      class extends HTMLElement {
        connectedCallback(): void {
          this.dispatchEvent(new Event("connect"));
        }
        disconnectedCallback(): void {
          this.dispatchEvent(new Event("disconnect"));
        }
      },
    );
  }
  return document.createElement(HOST_TAG);
}
