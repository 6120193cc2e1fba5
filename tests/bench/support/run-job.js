// Runs one job, in a process of its own so that no job inherits another's heap or compiled code.
import { peerVersions } from "./peers.js";

const [fileUrl, name] = process.argv.slice(2);
const { default: jobs } = await import(fileUrl);
try {
  const measured = await jobs.find((job) => job.name === name).run();
  process.send({ ...measured, versions: [...peerVersions] });
} catch (error) {
  console.error(error);
  process.send({ error: error.message });
}
