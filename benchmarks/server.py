"""The service under load from wrk, each on a core of its own: python benchmarks/server.py"""

import json
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import urlopen

import psutil
from timing import run, seconds, serving, table

import rootward
from rootward.corpora.locations import locate
from rootward.corpora.treebanks import detokenize

SCRIPT = """
local bodies, turn = {}, 0
init = function(arguments)
  for body in io.lines(arguments[1]) do bodies[#bodies + 1] = wrk.format("POST", nil, nil, body) end
end
request = function() turn = turn % #bodies + 1 return bodies[turn] end
done = function(summary, latency)
  local errors = summary.errors
  print(summary.requests, summary.duration, latency:percentile(50), latency:percentile(99),
        errors.status + errors.timeout + errors.read + errors.write)
end
"""


def load(url, bodies, connections, duration=8):
    """The number of requests, their rate, and the median and 99th percentile in ms."""
    with tempfile.TemporaryDirectory() as folder:
        script, lines = Path(folder, "load.lua"), Path(folder, "bodies")
        script.write_text(SCRIPT)
        lines.write_text("\n".join(bodies), encoding="utf-8")
        options = "-t1", f"-c{connections}", f"-d{duration}", "-s", script, url, "--", lines
        count, taken, median, slow, errors = map(
            float, run("wrk", *options).splitlines()[-1].split()
        )
    assert not errors
    return count, count / taken * 1e6, median / 1000, slow / 1000


def post(url, body):
    with urlopen(url, json.dumps(body).encode()) as reply:
        return reply.read()


def routes(url, texts):
    def bodies(**options):
        return [json.dumps({"text": text, **options}) for text in texts]

    for name, route, lines in [
        ("`/scores`", "/scores", bodies()),
        ("`/analyze`, level `sentence`", "/analyze", bodies(level="sentence")),
        ("`/analyze`, every phrase", "/analyze", bodies()),
        ("CoreNLP's JSON", "/?annotators=sentiment", texts),
        ("CoreNLP's protobuf", "/?outputFormat=serialized", texts),
    ]:
        (_, rate, _, slow), (*_, alone, _) = (
            load(url + route, lines, 32),
            load(url + route, lines, 1, 3),
        )
        yield name, f"{rate:,.0f}", f"{slow:.0f}", f"{alone:.1f}"


def measures(url, texts, server):
    bodies, counts, memory = [json.dumps({"text": text}) for text in texts], [], []
    while sum(counts[1:]) < 200_000:
        counts.append(load(f"{url}/scores", bodies, 32)[0])
        memory.append(server.memory_info().rss / 1e6)
    name = f"Memory before and after {sum(counts[1:]):,.0f} requests"
    yield name, f"{memory[0]:.0f} MB, {memory[-1]:.0f} MB"

    with ThreadPoolExecutor() as pool:
        huge = pool.submit(post, f"{url}/analyze", {"text": " ".join(texts * 5)[:1_000_000]})
        waits = []
        while not huge.done():
            waits += seconds(lambda: post(f"{url}/analyze", {"text": texts[0]}), rounds=1)
            time.sleep(0.005)
        huge.result()
    name = "A small request beside one of a million characters: median, worst"
    yield name, f"{1000 * sorted(waits)[len(waits) // 2]:.0f} ms, {1000 * max(waits):.0f} ms"


def main():
    texts = [detokenize(tree.tokens) for tree in rootward.read_trees(locate("sst/test"))]
    first, second, *_ = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [first])
    with serving() as (url, server):
        os.sched_setaffinity(0, [second])
        header = "One sentence a request", "Requests/s", "p99, ms", "Alone, median ms"
        table(header, routes(url, texts))
        table(("Measure", "Result"), measures(url, texts, psutil.Process(server.pid)))


if __name__ == "__main__":
    main()
