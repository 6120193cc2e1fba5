// A server of the test's own, which listens on nothing but a socket in a temporary folder.
import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseTable } from "kernreg/table";
import { ensureEnvironment } from "../../scripts/toolchain.js";
import { testSummarySql } from "./suite.js";

const NOBODY = 65534;

function runIn(folder, setUp, queries) {
  // PostgreSQL must not run as root, and another user cannot read root's cache.
  const isRoot = process.getuid() === 0;
  const prefix = ensureEnvironment("postgresql", isRoot ? folder : undefined);
  const data = join(folder, "data");
  mkdirSync(data, 0o700);
  if (isRoot) {
    chmodSync(folder, 0o755);
    chownSync(data, NOBODY, NOBODY);
  }
  const call = (program, args, input) =>
    execFileSync(join(prefix, "bin", program), args, {
      input,
      stdio: "pipe",
      encoding: "utf8",
      cwd: data,
      env: {
        PGDATA: data,
        PGHOST: data,
        PGUSER: "kernreg",
        PGDATABASE: "postgres",
        PGTZ: "America/New_York",
      },
      ...(isRoot && { uid: NOBODY, gid: NOBODY }),
    });
  const ask = (sql) => call("psql", ["--no-psqlrc", "--csv", "--set=ON_ERROR_STOP=1"], sql);
  const answer = (query) => {
    try {
      return parseTable(ask(query));
    } catch (error) {
      return { error: error.message };
    }
  };

  call("initdb", ["--username=kernreg", "--auth=trust", "--no-sync"]);
  call("pg_ctl", ["start", "--log=log", `--options=-c listen_addresses= -k '${data}'`]);
  try {
    ask(setUp);
    return queries.map(answer);
  } finally {
    call("pg_ctl", ["stop", "--mode=immediate"]);
  }
}

testSummarySql("postgresql", {
  create: "CREATE TABLE",
  quote: '"',
  types: { double: "DOUBLE PRECISION", zoned: "TIMESTAMPTZ", unzoned: "TIMESTAMP" },
  run(setUp, queries) {
    const folder = mkdtempSync(join(tmpdir(), "kernreg-"));
    try {
      return runIn(folder, setUp, queries);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
});
