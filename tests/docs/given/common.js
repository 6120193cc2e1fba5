// What any example may use without declaring it. A page adds its own in a file of its name, beside this one.
import { servedFiles } from "./served.js";

export * from "kernreg";
export * from "./data.js";

export const file = new File([servedFiles["polls.csv"]], "polls.csv");
export const { signal } = new AbortController();
export const bar = { value: 0 };
