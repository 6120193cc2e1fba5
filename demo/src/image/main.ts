import { type Control, steeringKernels } from "kernreg/worker";
import { byId } from "../page.js";
import sampleUrl from "./coffee.jpg";
import { type Photo, eraseStroke, randomMask, withHoles, withNoise } from "./damage.js";
import { decodePhoto, savePng } from "./files.js";
import { Stage, TRUE_SIZE_SPACING } from "./stage.js";
import { type Step, denoising, inpainting, upscaling } from "./tasks.js";

/** Long enough to see a pass before the next replaces it. */
const PASS_MS = 600;
/** As shares of the photograph's longer side. */
const BRUSH_RADIUS = 1 / 150;
const KERNEL_SPACING = 1 / 40;

const form = byId<HTMLFormElement>("settings");
const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
const frame = byId("frame");
const stage = new Stage(frame);
const progress = byId<HTMLProgressElement>("progress");
const stopButton = byId<HTMLButtonElement>("stop");
const saveButton = byId<HTMLButtonElement>("save");

let original: Photo | undefined;
let name = "coffee";
let noisy: Photo;
let known: Uint8Array;
let steps: Step[] = [];
let shown: Step | undefined;
let running = new AbortController();

const longerSide = ({ width, height }: Photo): number => Math.max(width, height);

function say(text: string): void {
  byId("status").textContent = text;
}

function sayError(error: unknown): void {
  say(error instanceof Error ? error.message : String(error));
}

async function drawKernels(): Promise<void> {
  stage.hideKernels();
  const step = shown;
  if (!step?.steeredBy || !field("kernels").checked) return;
  const { guide, pass, sigma } = step.steeredBy;
  const spacing = Math.max(TRUE_SIZE_SPACING, Math.round(KERNEL_SPACING * longerSide(guide)));
  const kernels = await steeringKernels(guide, { pass, sigma, spacing });
  if (step === shown && field("kernels").checked) stage.showKernels(kernels, guide, spacing);
}

function show(step: Step | undefined): void {
  shown = step;
  saveButton.disabled = !step;
  drawKernels().catch(sayError);
  if (!step) return;
  stage.showAfter(step.photo);
  say(step.caption);
  field("pass").value = String(steps.indexOf(step));
}

function showBusy(isBusy: boolean): void {
  progress.removeAttribute("value");
  progress.hidden = stopButton.hidden = !isBusy;
  byId<HTMLFieldSetElement>("passes").disabled = isBusy || steps.length < 2;
}

/** The damaged photograph, and the steps that mend it. */
function chosenTask(photo: Photo, control: Control): [Photo, AsyncGenerator<Step>] {
  const task = field("task").value;
  if (task === "upscale") return [photo, upscaling(photo, field("factor").valueAsNumber, control)];
  if (task === "inpaint") {
    const holed = withHoles(photo, known);
    return [holed, inpainting(holed, known, photo, control)];
  }
  const method = field("method").value as "steering";
  const sigma = field("sigma").value === "" ? undefined : field("sigma").valueAsNumber;
  return [noisy, denoising(noisy, photo, { method, sigma }, control)];
}

async function run(): Promise<void> {
  if (!original) return;
  running.abort();
  const { signal } = (running = new AbortController());
  const [before, task] = chosenTask(original, { signal, onProgress: (share) => (progress.value = share) });
  steps = [];
  show(undefined);
  stage.showBefore(before);
  stage.showAfter(before);
  say("Working…");
  showBusy(true);
  try {
    let seen: Promise<unknown> | undefined;
    for await (const step of task) {
      await seen;
      signal.throwIfAborted();
      steps.push(step);
      show(step);
      seen = new Promise((resolve) => setTimeout(resolve, PASS_MS));
    }
  } catch (error) {
    if (!signal.aborted) sayError(error);
  }
  if (!signal.aborted) showBusy(false);
}

/** Spoils the photograph afresh, as the chosen task asks, and mends it. */
function restart(): void {
  if (!original) return;
  const task = field("task").value;
  if (task === "denoise") noisy = withNoise(original, field("noise").valueAsNumber);
  if (task === "inpaint") known = randomMask(original, field("missing").valueAsNumber / 100);
  void run();
}

function mirrorSettings(): void {
  const task = field("task").value;
  for (const panel of form.querySelectorAll<HTMLElement>("[data-task]"))
    panel.hidden = panel.dataset.task !== task;
  for (const readout of form.querySelectorAll<HTMLElement>("[data-shows]")) {
    readout.textContent = field(readout.dataset.shows as string).value;
  }
  field("kernels").disabled = field("method").value !== "steering";
  frame.classList.toggle("erasing", task === "inpaint");
  frame.classList.toggle("zoomed", field("zoom").checked);
  stage.divideAt(field("divider").valueAsNumber);
}

async function open(file: File | undefined, isSample = false): Promise<void> {
  if (!file) return;
  try {
    const photo = await decodePhoto(file);
    // On a slow connection the sample may arrive after the visitor's own photograph.
    if (isSample && original) return;
    original = photo;
  } catch {
    return say(`This browser cannot open ${file.name} as a picture.`);
  }
  name = file.name.replace(/\.[^.]*$/, "");
  byId("credit").hidden = !isSample;
  restart();
}

document.addEventListener("input", mirrorSettings);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", ({ target }) => {
  const changed = target as HTMLInputElement;
  if (["task", "noise", "missing"].includes(changed.name)) restart();
  if (["method", "sigma", "factor"].includes(changed.name)) void run();
  if (changed.name === "pass") show(steps[Number(changed.value)]);
  if (changed.name === "kernels") drawKernels().catch(sayError);
  if (changed.name === "file") void open(changed.files?.[0]).then(() => (changed.value = ""));
});

byId("open").addEventListener("click", () => field("file").click());
saveButton.addEventListener(
  "click",
  () => shown && savePng(shown.photo, `${name}-kernreg.png`).catch(sayError),
);
stopButton.addEventListener("click", () => {
  running.abort();
  showBusy(false);
  say("Stopped. Change a setting to start again.");
});

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  void open(event.dataTransfer?.files[0]);
});
document.addEventListener("paste", (event) => void open(event.clipboardData?.files[0]));

const isErasing = (): boolean => field("task").value === "inpaint";
stage.onDrag(
  (from, to) => {
    if (!original) return;
    if (isErasing()) {
      const radius = Math.max(1, BRUSH_RADIUS * longerSide(original));
      eraseStroke(known, original, from, to, radius);
      stage.markStroke(from, to, radius);
    } else {
      field("divider").valueAsNumber = (100 * to.x) / original.width;
      mirrorSettings();
    }
  },
  () => isErasing() && void run(),
);

mirrorSettings();
fetch(sampleUrl)
  .then(async (response) => open(new File([await response.blob()], "coffee.jpg"), true))
  .catch(sayError);
