/** Few rows are fitted on the page, and many in the element's worker. */
export const samples = [50, 6000].map((length) => {
  const x = Array.from({ length }, (_, row) => ((row * 7919) % length) / length);
  return { x, y: x.map((value, row) => value * (1 - value) + (row % 7) / 20) };
});

function draw(data) {
  const figure = Object.assign(document.createElement("kernreg-plot"), { data });
  figure.setAttribute("points", "5");
  document.body.prepend(figure);
  return new Promise((resolve, reject) => {
    figure.addEventListener("fit", ({ detail: [curve] }) => resolve(curve.y.join(" ")));
    figure.addEventListener("error", ({ detail }) => reject(detail));
  });
}

/** The curves that `<kernreg-plot>` draws, once it has been defined. */
export async function figures() {
  return (await Promise.all(samples.map(draw))).join(" ");
}
