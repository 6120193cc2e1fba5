// Spark in local mode, bound to loopback.
import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureEnvironment } from "../../scripts/toolchain.js";
import { testSummarySql } from "./suite.js";

testSummarySql("spark", {
  create: "CREATE TEMPORARY VIEW",
  quote: "`",
  types: { zoned: "TIMESTAMP", unzoned: "TIMESTAMP_NTZ" },
  run(setUp, queries) {
    const prefix = ensureEnvironment("spark");
    const python = join(prefix, "bin/python");
    const settings = {
      JAVA_HOME: join(prefix, "lib/jvm"),
      PYSPARK_PYTHON: python,
      SPARK_LOCAL_IP: "127.0.0.1",
    };
    const output = execFileSync(python, [join(import.meta.dirname, "spark.py")], {
      input: JSON.stringify([setUp, queries]),
      stdio: "pipe",
      cwd: tmpdir(),
      env: { PATH: process.env.PATH, ...settings },
      maxBuffer: 2 ** 26,
    });
    return JSON.parse(output);
  },
});
