"""Shares one analyzer among requests.

Small requests that arrive together make one batch, which runs on the event loop: handing it to a
thread would cost more than it does. Large ones take turns on one thread, a piece at a time.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeAlias, TypeVar

from fastapi import HTTPException, Request, Response
from fastapi.responses import StreamingResponse

from rootward.analyzer.analyzer import Analyzer
from rootward.analyzer.batching import batches, checked
from rootward.core.document import Document
from rootward.server import metrics
from rootward.text.sentences import Split

_SMALL_CHARACTERS, _SMALL_TEXTS = 2_000, 32
_PIECE_BYTES = 250_000

T = TypeVar("T")
Write: TypeAlias = Callable[[Iterable[Document]], Iterable[bytes]]
_Waiting: TypeAlias = list[tuple[Sequence[str], asyncio.Future[list[Document]]]]


class Engine:
    def __init__(self, analyzer: Analyzer, max_texts: int) -> None:
        self.analyzer, self._max_texts = analyzer, max_texts
        self._thread = ThreadPoolExecutor(1)
        self._waiting = defaultdict[tuple[Split, bool], _Waiting](list)

    def admit(self, texts: Sequence[str]) -> bool:
        """Whether the texts are a small request. Any fault is found here, before a reply starts."""
        if len(texts) > self._max_texts:
            cause = f"a request may have at most {self._max_texts:,} texts (--max-texts)"
            raise HTTPException(413, cause)
        size = sum(map(len, map(checked, texts)))
        metrics.TEXTS.inc(len(texts))
        return size <= _SMALL_CHARACTERS and len(texts) <= _SMALL_TEXTS

    async def reply(
        self, texts: Sequence[str], split: Split, tokenized: bool, write: Write, media_type: str
    ) -> Response:
        if self.admit(texts):
            documents = await self.shared(texts, split, tokenized)
            return Response(b"".join(write(documents)), media_type=media_type)
        pieces = write(self.analyzer.pipe(texts, split=split, tokenized=tokenized))
        return StreamingResponse(self._stream(batches(pieces, _PIECE_BYTES)), media_type=media_type)

    def shared(
        self, texts: Sequence[str], split: Split, tokenized: bool
    ) -> asyncio.Future[list[Document]]:
        loop = asyncio.get_running_loop()
        waiting = self._waiting[split, tokenized]
        if not waiting:
            loop.call_soon(self._run_batch, split, tokenized)
        waiting.append((texts, future := loop.create_future()))
        return future

    def aside(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._thread.submit(work))

    def _run_batch(self, split: Split, tokenized: bool) -> None:
        waiting = [one for one in self._waiting.pop((split, tokenized)) if not one[1].cancelled()]
        metrics.SHARERS.observe(len(waiting))
        every = [text for texts, _ in waiting for text in texts]
        documents = self.analyzer.pipe(every, split=split, tokenized=tokenized)
        try:
            results = [list(islice(documents, len(texts))) for texts, _ in waiting]
        except Exception as error:  # or else they would wait for ever
            for _, future in waiting:
                future.set_exception(error)
        else:
            for (_, future), result in zip(waiting, results, strict=True):
                future.set_result(result)

    async def _stream(self, pieces: Iterator[list[bytes]]) -> AsyncIterator[bytes]:
        while piece := await self.aside(lambda: b"".join(next(pieces, []))):
            yield piece


def engine_of(request: Request) -> Engine:
    engine: Engine = request.app.state.engine
    return engine
