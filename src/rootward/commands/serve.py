"""Serve a JSON API, CoreNLP's protocol, and a page to explore and correct trees."""

import argparse
from pathlib import Path

from rootward.commands.arguments import add_device, positive
from rootward.core.extras import require_extra
from rootward.server.settings import Settings


def _port(value: str) -> int:
    if not value.isdecimal() or int(value) > 65535:
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, not {value!r}")
    return int(value)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, default = parser.add_argument, Settings()
    add("--host", default="127.0.0.1", help="default: 127.0.0.1, which only this machine can reach")
    add("--port", type=_port, default=9000, metavar="N", help="default: 9000; 0 takes a free one")
    add("--model", type=Path, metavar="DIR", help="default: the shipped English model")
    add("--workers", type=positive, default=1, metavar="N", help="one for each core; default: 1")
    add_device(parser)
    for flag, value, what in [
        ("--max-bytes", default.max_bytes, "in a request's body"),
        ("--max-texts", default.max_texts, "in a request"),
        ("--max-queue", default.max_queue, "requests under way in a worker"),
    ]:
        add(flag, type=positive, default=value, metavar="N", help=f"{what}; default: {value:,}")


def run(options: argparse.Namespace) -> None:
    require_extra("server")
    from rootward.server.run import serve

    model = options.model and str(options.model)
    settings = Settings(
        model, options.max_bytes, options.max_texts, options.max_queue, options.device
    )
    serve(settings, options.host, options.port, options.workers)
