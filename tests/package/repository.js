import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";

const SETTINGS = ["user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"];

function git(cwd, ...args) {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", [...settings, ...args], { cwd, encoding: "utf8", stdio: "pipe" });
}

/** Makes a repository of the working tree, so that packing it leaves this checkout's dist/ alone. */
export function copyRepository(folder) {
  const listing = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of listing.split("\0").filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, file), join(folder, file));
  }
  git(folder, "init");
  git(folder, "add", "--all");
  git(folder, "commit", "--no-verify", "--message", "Snapshot");
}
