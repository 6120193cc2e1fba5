// Runs in the page, in any browser: what the cases share.

export function same(actual, expected, what = "") {
  const spell = (value) => JSON.stringify(value, (_, item) => (ArrayBuffer.isView(item) ? [...item] : item));
  const [got, wanted] = [actual, expected].map((value) => spell(value) ?? "undefined");
  if (got === wanted) return;
  const from = Math.max(0, [...got].findIndex((letter, i) => letter !== wanted[i]) - 60);
  throw new Error(`${what} got ${got.slice(from, from + 300)}, not ${wanted.slice(from, from + 300)}`);
}

export function holds(isTrue, what) {
  if (!isTrue) throw new Error(`It is not so that ${what}`);
}

export function has(text, part) {
  holds(text.includes(part), `"${text}" has "${part}"`);
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function until(test) {
  for (const start = Date.now(); !test(); await pause(15))
    holds(Date.now() - start < 30_000, `in time, ${test}`);
}

/** Makes a change, and waits for the fit or the error that it leads to. Gives the error, if any. */
export function change(figure, action) {
  return new Promise((resolve) => {
    figure.addEventListener("fit", () => resolve(), { once: true });
    figure.addEventListener("error", ({ detail }) => resolve(detail), { once: true });
    setTimeout(() => resolve(new Error("Nothing happened.")), 30_000);
    action();
  });
}

export function create(attributes, properties = {}) {
  const figure = Object.assign(document.createElement("kernreg-plot"), properties);
  for (const [name, value] of Object.entries(attributes)) figure.setAttribute(name, value);
  return figure;
}

/** A figure, once it has been drawn or has failed, in a box of its own at the top of the page. */
export async function draw(attributes, properties, style = "width: 700px") {
  const figure = create(attributes, properties);
  const box = document.createElement("div");
  box.style.cssText = style;
  box.append(figure);
  await change(figure, () => document.body.prepend(box));
  return figure;
}

/** The matches in an element's shadow tree and in those within it. */
export function all({ shadowRoot }, selector) {
  const hosts = [...shadowRoot.querySelectorAll("*")].filter((element) => element.shadowRoot);
  return [...shadowRoot.querySelectorAll(selector), ...hosts.flatMap((host) => all(host, selector))];
}

export const one = (figure, selector) => all(figure, selector)[0];
export const texts = (figure, selector) => all(figure, selector).map(({ textContent }) => textContent);
export const text = (figure, selector) => texts(figure, selector).join("|");
export const strokes = (figure) => all(figure, "path.line").map((path) => getComputedStyle(path).stroke);

/** Gives whether the key was left to the browser. */
export function press(figure, key, modifiers) {
  return one(figure, ".frame").dispatchEvent(
    new KeyboardEvent("keydown", { key, cancelable: true, ...modifiers }),
  );
}

/** The pairs of labels that meet. Firefox's client rectangles take in a text's halo, so these are the glyphs' boxes. */
export function overlaps(labels) {
  const boxes = labels.map((label) => {
    const [{ x, y, width, height }, { e, f }] = [label.getBBox(), label.getCTM()];
    return Object.assign(new DOMRect(x + e, y + f, width, height), { text: label.textContent });
  });
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  return boxes.flatMap((a, i) =>
    boxes.slice(0, i).flatMap((b) => (meet(a, b) ? `${a.text} and ${b.text}` : [])),
  );
}

export function randomFrom(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Weekly polls of three parties. */
export function polls(length = 60, seed = 7) {
  const random = randomFrom(seed);
  return Array.from({ length }, (_, week) => ({
    date: new Date(Date.UTC(2023, 0, 2 + 7 * week)).toISOString().slice(0, 10),
    week,
    pollster: ["Acme", "Bolt", "Core"][week % 3],
    n: 800 + Math.round(700 * random()),
    Red: Math.round(300 + 40 * Math.sin(week / 9) + 30 * random()) / 10,
    Blue: Math.round(300 + 40 * Math.sin(week / 9) + 30 * random()) / 10,
    Green: Math.round(60 + week + 20 * random()) / 10,
  }));
}

export const toCsv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].map(String).join("\n");
