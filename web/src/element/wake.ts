import { windowOf } from "../plot/dom.js";

/** How long the figures out of sight leave to those in view, in milliseconds. */
const HEAD_START = 200;

/**
 * Calls `wake` once: when the element nears the viewport or, unless it is lazy, soon after the page has been parsed.
 * Printing cannot wait for a file, and a screen reader does not scroll. Returns a function that stops the wait.
 */
export function whenWanted(element: Element, wake: () => void): () => void {
  const view = windowOf(element);
  const listening = new view.AbortController();
  const { signal } = listening;
  let timer: number | undefined;
  const stop = (): void => {
    observer.disconnect();
    listening.abort();
    view.clearTimeout(timer);
  };
  const finish = (): void => {
    stop();
    wake();
  };
  const observer = new view.IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && finish(),
    {
      rootMargin: "300px",
    },
  );
  const start = (): void => {
    observer.observe(element);
    view.addEventListener("beforeprint", finish, { signal });
    timer = view.setTimeout(() => element.getAttribute("loading") === "lazy" || finish(), HEAD_START);
  };
  // An inline table may not have been parsed to its end yet.
  if (view.document.readyState === "loading")
    view.document.addEventListener("DOMContentLoaded", start, { signal });
  else start();
  return stop;
}
