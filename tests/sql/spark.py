"""Reads [set-up, queries] as JSON, runs them on a local Spark, and writes each answer's rows as JSON."""

import json
import sys

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

set_up, queries = json.load(sys.stdin)
spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .config("spark.log.level", "ERROR")
    .config("spark.sql.shuffle.partitions", "2")
    .config("spark.sql.session.timeZone", "America/New_York")
    .getOrCreate()
)


def answer(query):
    try:
        return [json.loads(row) for row in spark.sql(query).toJSON().collect()]
    except (PySparkException, Py4JJavaError) as error:
        return {"error": str(error)}


spark.sql(set_up)
answers = [answer(query) for query in queries]
spark.stop()
json.dump(answers, sys.stdout)
