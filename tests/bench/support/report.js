import { arch, cpus, loadavg, totalmem, type } from "node:os";

export const figure = (value, digits = 3) =>
  value.toLocaleString("en-US", { maximumSignificantDigits: digits });
const tableRow = (cells) => `| ${cells.join(" | ")} |`;

export function markdownTable([head, ...rows]) {
  return [head, head.map(() => "---"), ...rows].map(tableRow).join("\n");
}

const COLUMNS = ["Job", "Ours", "Peer", "Peer's", "Ratio", "Target", "Met", "Check"];
export const tableHead = markdownTable([COLUMNS]);

/** A job passes when its check held and it reached its target, if it has one. */
export function passed(job, { ours, peer, error }) {
  return error === undefined && (job.target === undefined || peer / ours >= job.target);
}

export function resultRow(job, result) {
  const { name, peer = "", target, unit = "ms" } = job;
  const goal = target === undefined ? "" : `≥ ${figure(target)}×`;
  if (result.error !== undefined) {
    return tableRow([name, "", peer, "", "", goal, "**failed**", result.error.split("\n")[0]]);
  }
  const compared = result.peer !== undefined;
  const verdict = passed(job, result) ? "yes" : "**no**";
  return tableRow([
    name,
    `${figure(result.ours)} ${unit}`,
    peer,
    compared ? `${figure(result.peer)} ${unit}` : "",
    compared ? `${figure(result.peer / result.ours)}×` : "",
    goal,
    target === undefined ? "" : verdict,
    result.check ?? "",
  ]);
}

export function machine() {
  const processor = `${cpus()[0].model.trim()}, ${cpus().length} cores`;
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const system = `${type()} ${arch()}, load average ${loadavg()[0].toFixed(1)}`;
  return `Measured on ${new Date().toISOString().slice(0, 10)}: ${processor}, ${memory},\n${system}.`;
}

export function conditions(versions) {
  const software = [`Node ${process.versions.node}`, ...[...versions].sort()];
  return [
    `${machine()} ${software.join(", ")}.`,
    "A ratio is the peer's figure over ours. Times are the least processor time of several runs.",
  ].join("\n");
}
