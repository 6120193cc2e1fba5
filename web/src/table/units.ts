import { show } from "../errors.js";
import { unitOf } from "./numbers.js";

/** Gathers the percent and currency signs of a column's numbers. */
export class Units {
  private readonly found = new Set<string>();
  private last?: string;
  /** How many numbers other than 0 carried a sign, since the column was last handed over. */
  private signedCount = 0;

  note(text: string, value: number): void {
    if (!(this.last && text.startsWith(this.last))) {
      this.last = unitOf(text);
      if (this.last) this.found.add(this.last);
    }
    if (this.last && value !== 0) this.signedCount++;
  }

  /** The unit that `values` share, if there is one. A mixture is a warning. */
  take(column: string, values: Float64Array, warnings: string[]): string | undefined {
    const { signedCount } = this;
    this.signedCount = 0;
    const [unit, ...others] = this.found;
    if (others.length > 0) {
      warnings.push(`Column ${show(column)} mixes the units ${[...this.found].join(" and ")}.`);
      return undefined;
    }
    // Accounts often have their currency in the first row alone, but 0.06 beside 5% may mean 6%.
    if (unit !== "%" && unit !== "‰") return unit;
    const bareCount = values.reduce((count, value) => count + (value ? 1 : 0), 0) - signedCount;
    if (bareCount === 0) return unit;
    warnings.push(
      `Column ${show(column)} mixes numbers in ${unit} with ${bareCount} that lack the sign. ` +
        `Each was read as it is written: 5${unit} as 5, and 0.05 as 0.05.`,
    );
    return undefined;
  }
}
