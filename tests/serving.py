"""The real server, in a process of its own, on a free loopback port."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx


class Server(NamedTuple):
    url: str
    port: int
    process: subprocess.Popen
    client: httpx.Client
    log: Path


@contextmanager
def serving(*options, port=0, workers=1):
    arguments = ["serve", "--port", port, "--workers", workers, *options]
    with tempfile.NamedTemporaryFile() as file:
        log, command = Path(file.name), [sys.executable, "-m", "rootward", *map(str, arguments)]
        with subprocess.Popen(command, stdout=file, stderr=file) as process:
            try:
                while not (found := _address(log.read_text(), workers)):
                    assert process.poll() is None, log.read_text()
                    time.sleep(0.05)
                with httpx.Client(base_url=found[0], timeout=60, trust_env=False) as client:
                    yield Server(found[0], int(found[1]), process, client, log)
            finally:
                process.terminate()
        assert "Traceback" not in log.read_text(), log.read_text()


def _address(log, workers):
    is_up = log.count("startup complete") == workers
    return is_up and re.search(r"http://127\.0\.0\.1:(\d+)", log)
