"""Times one call. The folder holds request.json and a file of doubles for each input column."""

import json
import platform
import sys
import time
from importlib.metadata import version
from pathlib import Path

import numpy

folder = Path(sys.argv[1])
request = json.loads((folder / "request.json").read_text())
plan = request["plan"]
scope = {name: numpy.fromfile(folder / f"{name}.in") for name in request["columns"]}
exec(request["setup"], scope)


def processor_ms():
    return 1000 * time.process_time()


call = compile(request["call"], "call", "eval")
deadline = processor_ms() + plan["budgetMs"]
ms, calls, batch = float("inf"), 1, 0
while batch < plan["batches"] and (batch == 0 or processor_ms() < deadline):
    start = processor_ms()
    for _ in range(calls):
        scope["value"] = eval(call, scope)
    elapsed = processor_ms() - start
    if elapsed < plan["batchMs"]:
        calls *= 2
    else:
        ms = min(ms, elapsed / calls)
        batch += 1

for name, expression in request["results"].items():
    numpy.asarray(eval(expression, scope), dtype=float).tofile(folder / f"{name}.out")
versions = [f"Python {platform.python_version()}"]
versions += [f"{package} {version(package)}" for package in request["packages"]]
(folder / "answer.json").write_text(json.dumps({"ms": ms, "versions": versions}))
