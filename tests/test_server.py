"""The JSON API and the service's limits, over real connections."""

import asyncio
import base64
import json
import re
import socket
import subprocess
import sys
import time

import httpx
import pytest
from serving import serving


def begun(server, body, sent):
    """A connection whose request has only the first bytes of its body."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    head = f"POST /scores HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: {len(body)}"
    connection.sendall(head.encode() + b"\r\nExpect: 100-continue\r\n\r\n")
    assert b"100 Continue" in connection.recv(100)  # so it has its place in the queue
    connection.sendall(body[:sent])
    return connection


def metric(server, name):
    lines = re.findall(rf"^{re.escape(name)} (\S+)", server.client.get("/metrics").text, re.M)
    return sum(map(float, lines))


@pytest.mark.parametrize("level", ["document", "sentence", "phrase"])
@pytest.mark.parametrize("count", [0, 3, 100])
def test_replies_are_what_the_command_prints(server, command, reviews, level, count):
    texts = reviews[:count]
    lines = "\n".join(texts).encode()
    printed = command("analyze", "--lines", "--format", "json", "--level", level, stdin=lines)
    expected = list(map(json.loads, printed.splitlines()))
    assert server.client.post("/analyze", json={"texts": texts, "level": level}).json() == expected
    for text, document in zip(texts[:1], expected, strict=False):
        assert (
            server.client.post("/analyze", json={"text": text, "level": level}).json() == document
        )


def test_scores_and_other_formats(server, analyzer, reviews):
    for texts in reviews[:2], reviews:
        scores = server.client.post("/scores", json={"texts": texts}).json()
        assert scores == pytest.approx(analyzer.scores(texts).tolist())
    assert server.client.post("/scores", json={"text": "Dull."}).json() == analyzer("Dull.").score
    reply = server.client.post("/analyze", json={"text": "A fine film", "format": "brackets"})
    assert reply.text == analyzer("A fine film").sentences[0].to_brackets() + "\n"


def test_concurrent_requests_share_batches_and_get_their_own_answers(server, analyzer, reviews):
    async def ask_all():
        async with httpx.AsyncClient(base_url=server.url, trust_env=False) as client:
            requests = (client.post("/scores", json=body) for body in bodies)
            return [reply.json() for reply in await asyncio.gather(*requests)]

    bodies = [{"text": t, "split": ["auto", "none"][n % 2]} for n, t in enumerate(reviews[:200])]
    names = "rootward_batch_requests_count", "rootward_batch_requests_sum"
    before = [metric(server, name) for name in names]
    assert asyncio.run(ask_all()) == [analyzer(**body).score for body in bodies]
    batches, requests = (
        metric(server, name) - old for name, old in zip(names, before, strict=True)
    )
    assert batches < requests == 200


def test_small_requests_are_answered_while_a_huge_one_is_under_way(server):
    with server.client.stream("POST", "/analyze", json={"text": "It is fine. " * 50_000}) as huge:
        pieces = huge.iter_bytes()
        first = next(pieces)
        assert server.client.post("/scores", json={"text": "Dull."}).json() < 0
        assert len(json.loads(first + b"".join(pieces))["sentences"]) == 50_000


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "truncated"),
        (b'{"text": "a"', "truncated"),
        (b"{}", "either `text` or `texts`"),
        (b'{"text": "a", "texts": []}', "either `text` or `texts`"),
        (b'{"texts": ["a", null]}', "$.texts[1]"),
        (b'{"text": "a", "level": "word"}', "$.level"),
        (b'{"text": "a", "model": "/tmp"}', "unknown field `model`"),
        (b'{"text": "caf\xe9"}', "UTF-8"),
        (b'{"text": "\\ud800 and so on"}', "surrogate"),
        (b'{"text": ' + b"[" * 100_000, "not a valid request"),
    ],
    ids=range(10),
)
def test_a_bad_body_gets_its_cause(server, body, cause):
    reply = server.client.post("/analyze", content=body)
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


def test_limits_refuse_and_the_next_request_succeeds():
    with serving("--max-bytes", 200, "--max-texts", 2, "--max-queue", 1) as server:
        post, fine = server.client.post, json.dumps({"text": "Fine."}).encode()
        for content, flag in [
            (b" " * 300_000, "--max-bytes"),
            (iter([b" " * 150] * 2), "--max-bytes"),
            (b'{"texts": ["a", "b", "c"]}', "--max-texts"),
        ]:
            reply = post("/scores", content=content)
            assert (reply.status_code, flag in reply.json()["error"]) == (413, True)
            assert post("/scores", content=fine).is_success
        with begun(server, fine, 3) as slow:
            reply = post("/scores", content=fine)
            assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
            assert "--max-queue" in reply.json()["error"]
            assert server.client.get("/health").json()["status"] == "ok"
            slow.sendall(fine[3:])
            assert b"200 OK" in slow.makefile("rb").read()
        begun(server, fine, 3).close()  # a client that leaves gives its place up
        assert any(post("/scores", content=fine).is_success for _ in range(100))


def test_an_overlong_text_is_refused_before_the_reply_starts(server):
    reply = server.client.post("/analyze", json={"texts": ["Fine.", "a" * 1_000_001]})
    assert (reply.status_code, "1,000,000 characters" in reply.json()["error"]) == (413, True)


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_finishes_requests_and_frees_the_port(cases, workers):
    body = json.dumps({"text": cases["server"][2]}).encode()
    with serving(workers=workers) as server:
        for _ in range(6):
            httpx.post(f"{server.url}/scores", content=body, trust_env=False)
        assert metric(server, "rootward_texts_total") == 6
        with begun(server, body, 3) as slow:
            server.process.terminate()
            time.sleep(1.5)
            slow.sendall(body[3:])
            assert b"200 OK" in slow.makefile("rb").read()
        assert server.process.wait(30) == 0
    with serving(port=server.port) as again:
        assert again.client.post("/scores", content=body).is_success


def test_texts_are_not_logged(server):
    server.client.post("/?properties={'a':'sesame\\q'}", content="sesame")
    server.client.post("/analyze?text=sesame", content='{"text": sesame')
    assert "sesame" not in server.log.read_text()


def test_no_request_names_a_file(server):
    for path in "/page/../app.py", "/page/%2e%2e/app.py", "/page/..%2fapp.py":
        assert server.client.get(path).json() == {"error": "Not Found"}
    upload = {"content": base64.b64encode(b"a").decode(), "kind": "/../a"}
    assert server.client.post("/editor/queue", json=upload).status_code == 400


@pytest.mark.parametrize(
    ("firsts", "sizes"),
    [([0, 0], [2, 2]), ([1, 0], [1, 1]), ([0], [3]), ([-1], [1]), ([0], [1, 1])],
)
def test_only_a_tree_is_laid_out(server, firsts, sizes):
    drawing = {"words": ["a", "b"], "firsts": firsts, "sizes": sizes, "room": 100}
    assert server.client.post("/editor/layout", json=drawing).status_code == 400


def test_a_bad_model_or_a_taken_port_stops_it_at_once(server, command, tmp_path):
    assert "not a Rootward model" in command("serve", "--model", tmp_path, status=1)
    assert "already in use" in command("serve", "--port", server.port, status=3)


def test_schemathesis_finds_nothing(server, tmp_path):
    # CoreNLP's properties are free text to the schema, which the server may still refuse.
    (tmp_path / "schemathesis.toml").write_text(
        '[[operations]]\ninclude-path = "/"\n'
        "checks.positive_data_acceptance.enabled = false\n"
        "checks.negative_data_rejection.enabled = false\n"
    )
    run = [sys.executable, "-c", "from schemathesis.cli import schemathesis as main; main()", "run"]
    options = [f"{server.url}/openapi.json", "--seed=1", "--max-examples=60"]
    done = subprocess.run(run + options, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout
