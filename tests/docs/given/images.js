export * from "kernreg/image";

export const context = new OffscreenCanvas(800, 600).getContext("2d");
context.fillStyle = "teal";
context.fillRect(0, 0, 40, 40);

export const image = context.getImageData(0, 0, 48, 48);
