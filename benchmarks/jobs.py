"""The rows of features.py: how each feature is started, and given texts."""

import csv
import http.client
import json
import shutil
from collections import deque
from collections.abc import Callable
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import peers
from timing import COMMAND, run, serving

import rootward
from rootward.corpora.locations import locate

CELLS = {
    "`mean`": "socher2013/vecavg",
    "`rnn`": "socher2013/rnn",
    "`rntn`": "socher2013/rntn",
    "`mv-rnn`": "socher2013/mv-rnn",
    "`binary-tree-lstm`": "tai2015/sst-constituency",
    "`lstm`": "tai2015/sst-lstm",
    "`lstm`, both ways": "tai2015/sst-bilstm",
}


class Peer(NamedTuple):
    name: str
    start: Callable


VADER = Peer("VADER", peers.vader)
SPACY = Peer("spaCy's parser", peers.spacy_parser)
WORDLLAMA = Peer("WordLlama", peers.wordllama)
SVM = Peer("a linear SVM", lambda: peers.svm(*reviews()).predict)
SVM_TRAINING = Peer("a linear SVM", lambda: lambda texts: peers.svm(texts, labels_of(texts)))


class Row(NamedTuple):
    """`count` sentences are timed; then long documents, each `joined` from so many."""

    name: str
    start: Callable
    peer: Peer = VADER
    count: int = 100_000
    joined: int = 10_000
    cores: int = 1
    model: str | None = None  # a recipe, or "classes": what the row finds in the folder "model"
    starts_up: bool = False
    serves: bool = False
    trains: bool = False


def library(name, load, call, **more):
    @contextmanager
    def start():
        loaded = load()
        yield lambda texts: partial(call, loaded, texts)

    return Row(name, start, **more)


def analysis(name, call, cores=1, model=None, **more):
    load = partial(rootward.load, model and "model", threads=cores)
    return library(name, load, call, cores=cores, model=model, **more)


def walking(name, read):
    return analysis(name, lambda analyzer, texts: deque(map(read, analyzer.pipe(texts)), 0))


def command(name, arguments, **more):
    """It reads in.csv. One that trains gets a dozen rows at least."""

    def ready(texts):
        if more.get("trains"):
            texts = [*texts, *reviews()[0][: max(12 - len(texts), 0)]]
        save(path := Path(f"in{len(list(Path().glob('in*.csv')))}.csv"), texts, labels_of(texts))

        def job():
            shutil.rmtree("trained", ignore_errors=True)
            Path("index").unlink(missing_ok=True)
            run(COMMAND, *arguments.format(path).split(), "--column", "text")

        return job

    @contextmanager
    def start():
        yield ready

    return Row(name, start, starts_up=True, **more)


def output(form, level=None):
    is_table = form.startswith(".")
    arguments = f"-o out{form}" if is_table else f"--format {form} -o /dev/null"
    limits = {"joined": 250} if form == ".xlsx" and level == "document" else {}
    if form == "vectors" or (form, level) == (".xlsx", "phrase"):
        limits = {"count": 20_000}
    name = f"`analyze {f'-o {form}' if is_table else f'--format {form}'}`" + f", {level}s" * bool(
        level
    )
    return command(name, f"analyze -i {{}} {arguments} --level {level or 'phrase'}", **limits)


def route(name, path, bodies):
    @contextmanager
    def start():
        with serving() as (url, _):
            connection = http.client.HTTPConnection(url.removeprefix("http://"))

            def post(encoded):
                for body in encoded:
                    connection.request("POST", path, body)
                    reply = connection.getresponse()
                    assert reply.status == 200
                    deque(iter(partial(reply.read, 1 << 20), b""), 0)

            yield lambda texts: partial(post, [body.encode() for body in bodies(texts)])

    return Row(name, start, serves=True)


def requests(texts):
    """A long document alone, and sentences by the thousand."""
    size = 1 if len(texts[0]) > 10_000 else 1_000
    return (texts[at : at + size] for at in range(0, len(texts), size))


def as_json(texts):
    return (json.dumps({"texts": some}) for some in requests(texts))


def as_paragraphs(texts):
    return map("\n\n".join, requests(texts))


def labels_of(texts):
    """Classes that can be learned; what they mean does not bear on the time."""
    return ["positive" if ("e" in text[:8]) else "negative" for text in texts]


def reviews():
    with locate("data:sentiment/train/dynasent-r1.csv").open(encoding="utf-8") as file:
        return tuple(zip(*islice(csv.reader(file), 1, 2_001), strict=True))


def save(path, texts, labels):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *zip(texts, labels, strict=True)])


def prepare(row, folder):
    """A cell is trained on a few trees: its speed depends on its shape alone."""
    if not row.model:
        return
    shutil.rmtree(model := folder / "model", ignore_errors=True)
    if row.model == "classes":
        save(folder / "classes.csv", *reviews())
        run(COMMAND, "classify", "train", folder / "classes.csv", "-o", model)
        return
    changes = ["words.pieces=0"]
    if "sick" not in row.model:
        with locate("sst/train").open(encoding="utf-8") as trees:
            (few := folder / "trees.txt").write_text("".join(islice(trees, 100)), encoding="utf-8")
        changes += [f"data.train={few}", f"data.dev={few}"]
    run(COMMAND, "train", row.model, "-o", model, "--epochs", "1", *(f"--set={c}" for c in changes))


def phrase_scores(document):
    return [phrase.score for sentence in document.sentences for phrase in sentence.phrases]


scores = rootward.Analyzer.scores
relater = partial(rootward.load_relater, threads=1)
LEVELS = "document", "sentence", "phrase"
ROWS = [
    analysis("`scores`", scores),
    analysis("`scores`, two cores", scores, cores=2),
    analysis("a call for each text", lambda analyzer, texts: deque(map(analyzer, texts), 0)),
    walking("`pipe`, each label", lambda document: document.label),
    walking("`pipe`, every phrase's score", phrase_scores),
    walking("`pipe`, key phrases", lambda document: document.key_phrases),
    *(output(form, level) for form in (".csv", ".parquet", ".jsonl", ".xlsx") for level in LEVELS),
    *(output(form, level) for form in ("json", "tree", "html") for level in LEVELS),
    *map(output, ["brackets", "svg", "root", "probabilities", "vectors"]),
    command("`report`", "report -i {}"),
    route("`serve`, `/scores`", "/scores", as_json),
    route("`serve`, `/analyze`, phrases", "/analyze", as_json),
    route("`serve`, CoreNLP's JSON", "/?annotators=sentiment", as_paragraphs),
    route("`serve`, CoreNLP's protobuf", "/?outputFormat=serialized", as_paragraphs),
    *(analysis(f"`scores`, cell {name}", scores, model=recipe) for name, recipe in CELLS.items()),
    analysis(
        "`scores`, cell `child-sum-tree-lstm`",
        scores,
        model="tai2015/sst-dependency",
        peer=SPACY,
        count=10_000,
    ),
    library(
        "`vectors`, cell `dependency-rnn`",
        partial(relater, "model"),
        rootward.Relater.vectors,
        model="tai2015/sick-sdt-rnn",
        peer=SPACY,
        count=10_000,
        joined=250,
    ),
    library("`vectors`", relater, rootward.Relater.vectors, peer=WORDLLAMA, joined=250),
    *(
        command(
            f"`search`, indexing {level}s",
            f"search rude -i {{}} --index index --level {level}",
            peer=WORDLLAMA,
        )
        for level in LEVELS[1:]
    ),
    library(
        "`predict`",
        partial(rootward.load_classifier, "model", threads=1),
        rootward.Classifier.predict,
        model="classes",
        peer=SVM,
    ),
    command(
        "`classify predict`", "classify predict model -i {} -o out.csv", peer=SVM, model="classes"
    ),
    *(
        command(
            f"`{verb}`",
            f"{verb} {{}} -o trained",
            peer=SVM_TRAINING,
            count=10_000,
            joined=250,
            trains=True,
        )
        for verb in ("classify train", "adapt")
    ),
]
