import { KernregError } from "../errors.js";
import type { Connection } from "./connection.js";
import type { Control } from "./control.js";
import { OUTLINE, type Outline, RELEASE, type Request } from "./protocol.js";
import type { Thread } from "./thread.js";

/** How one kind of object is made on a thread, and called there. */
export interface ObjectKind {
  /** For messages. */
  owner: string;
  /** The thread's function that makes it. */
  create: string;
  /** For an object that changes: the methods that do so, one that saves it, and the function that restores it. */
  state?: { changedBy: string[]; save: string; restore: string };
}

let lastId = 0;

/** An object on a thread, with the request that makes it again should an abort end the worker. */
export class Lease {
  private readonly id = ++lastId;
  private recipe: Request;
  private isDisposed = false;

  constructor(
    private readonly thread: Thread,
    private readonly kind: ObjectKind,
    args: unknown[],
  ) {
    this.recipe = { name: kind.create, args, holdAs: this.id };
  }

  open(control: Control): Promise<Outline> {
    return this.thread.run((connection, onProgress) => this.make(connection, onProgress), control);
  }

  /** `onChange` gets the object's new properties. */
  call(
    name: string,
    args: unknown[],
    control: Control,
    onChange: (outline: Outline) => void,
  ): Promise<unknown> {
    if (this.isDisposed) throw new KernregError("disposed", `This ${this.kind.owner} has been disposed.`);
    const target = this.id;
    return this.thread.run(async (connection, onProgress) => {
      if (!connection.held.has(target)) await this.make(connection);
      const result = await connection.send({ name, args, target }, { onProgress });
      if (!this.kind.state?.changedBy.includes(name)) return result;
      const outline = (await connection.send({ name: OUTLINE, args: [], target })) as Outline;
      // An aborted change must not count, even if it was made in time: the saved state comes back.
      if (control.signal?.aborted) return this.release(connection);
      this.thread.unsaved.set(target, (current) => this.save(current));
      onChange(outline);
      return result;
    }, control);
  }

  dispose(): void {
    this.isDisposed = true;
    // The caller may hold on to the object, but must not thereby hold its data.
    this.thread.tidy((connection) => this.release(connection)).then(() => (this.recipe.args = []));
  }

  private async make(connection: Connection, onProgress?: (fraction: number) => void): Promise<Outline> {
    if (this.thread.unsaved.has(this.id)) {
      throw new KernregError("disposed", `This ${this.kind.owner} was lost when its worker failed.`);
    }
    const outline = await connection.send(this.recipe, { onProgress, keep: true });
    connection.held.add(this.id);
    return outline as Outline;
  }

  private async save(connection: Connection): Promise<void> {
    const { state } = this.kind;
    if (!state || !connection.held.has(this.id)) return;
    const saved = await connection.send({ name: state.save, args: [], target: this.id });
    this.recipe = { name: state.restore, args: [saved], holdAs: this.id };
    this.thread.unsaved.delete(this.id);
  }

  private async release(connection: Connection): Promise<void> {
    this.thread.unsaved.delete(this.id);
    if (connection.held.delete(this.id)) await connection.send({ name: RELEASE, args: [], target: this.id });
  }
}
