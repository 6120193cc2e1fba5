// The picture: before on the left of a divider, after on its right, and the kernels over both.
import type { SteeringKernels } from "kernreg/image";
import type { Photo, Point } from "./damage.js";

/** The overlay's longer side, in its own pixels. */
const OVERLAY_SIZE = 2000;
/** The spacing, in the photograph's pixels, at which ellipses are drawn at their true size. */
export const TRUE_SIZE_SPACING = 16;

function paint(canvas: HTMLCanvasElement, { data, width, height }: Photo): void {
  Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(data, width), 0, 0);
}

export class Stage {
  private readonly before: HTMLCanvasElement;
  private readonly after: HTMLCanvasElement;
  private readonly overlay: HTMLCanvasElement;

  constructor(private readonly frame: HTMLElement) {
    [this.before, this.after, this.overlay] = frame.querySelectorAll("canvas");
  }

  showBefore(photo: Photo): void {
    paint(this.before, photo);
    this.frame.style.setProperty("--aspect", String(photo.width / photo.height));
  }

  showAfter(photo: Photo): void {
    paint(this.after, photo);
    this.frame.style.setProperty("--pixels", `${photo.width}px`);
  }

  divideAt(percent: number): void {
    this.frame.style.setProperty("--divider", `${percent}%`);
  }

  /** Shows a stroke of the eraser on both sides, until they are painted again. */
  markStroke(from: Point, to: Point, radius: number): void {
    const stroke = new Path2D(`M${from.x},${from.y}L${to.x},${to.y}`);
    for (const canvas of [this.before, this.after]) {
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      Object.assign(context, { lineCap: "round", lineWidth: 2 * radius }).stroke(stroke);
    }
  }

  hideKernels(): void {
    this.overlay.width = 0;
  }

  showKernels({ x, y, major, minor, angle }: SteeringKernels, photo: Photo, spacing: number): void {
    const scale = OVERLAY_SIZE / Math.max(photo.width, photo.height);
    const size = (scale * spacing) / TRUE_SIZE_SPACING;
    const ellipses = new Path2D();
    for (let k = 0; k < x.length; k++) {
      const ellipse = new Path2D();
      ellipse.ellipse(
        scale * (x[k] + 0.5),
        scale * (y[k] + 0.5),
        size * major[k],
        size * minor[k],
        angle[k],
        0,
        2 * Math.PI,
      );
      ellipses.addPath(ellipse);
    }
    Object.assign(this.overlay, { width: scale * photo.width, height: scale * photo.height });
    const context = this.overlay.getContext("2d") as CanvasRenderingContext2D;
    // A dark edge keeps the light line visible on any photograph.
    Object.assign(context, { strokeStyle: "#000a", lineWidth: 5 }).stroke(ellipses);
    Object.assign(context, { strokeStyle: "#7ff", lineWidth: 2.5 }).stroke(ellipses);
  }

  /** Calls `onMove` for each step of a drag over the picture, and `onEnd` when it is over. */
  onDrag(onMove: (from: Point, to: Point) => void, onEnd: () => void): void {
    let last: Point | undefined;
    const step = (event: PointerEvent): void => {
      const box = this.frame.getBoundingClientRect();
      const point = {
        x: ((event.clientX - box.left) / box.width) * this.before.width,
        y: ((event.clientY - box.top) / box.height) * this.before.height,
      };
      onMove(last ?? point, point);
      last = point;
    };
    this.frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.frame.setPointerCapture(event.pointerId);
      step(event);
    });
    this.frame.addEventListener("pointermove", (event) => last && step(event));
    this.frame.addEventListener("lostpointercapture", () => {
      last = undefined;
      onEnd();
    });
  }
}
