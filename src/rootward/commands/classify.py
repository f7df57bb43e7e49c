"""Learn your own classes from a table in any language, and predict them."""

import argparse
from itertools import islice
from pathlib import Path

from rootward.commands import arguments, sources
from rootward.core.extras import require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(required=True, metavar="STEP")
    train = steps.add_parser("train", help="learn the classes of a table")
    train.set_defaults(step=_train)
    add = train.add_argument
    add("file", type=Path, metavar="FILE", help="a table of texts and labels")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="a new model folder")
    arguments.add_table_arguments(train)
    add("--label", metavar="NAME", help="the column of labels, if more than one could be")
    add(
        "--vectors", type=Path, metavar="FILE", help="word vectors, in GloVe's or word2vec's format"
    )
    add("--seed", type=int, default=1, metavar="N", help="default: 1")

    predict = steps.add_parser("predict", help="add the columns predicted and confidence")
    predict.set_defaults(step=_predict, lines=True)
    predict.add_argument("model", type=Path, metavar="DIR", help="what classify train wrote")
    arguments.add_source(predict)
    arguments.add_table_output(predict)
    arguments.add_table_arguments(predict)
    predict.add_argument("--explain", action="store_true", help="add the words behind each answer")
    arguments.add_threads(predict)


def run(options: argparse.Namespace) -> None:
    options.step(options)


def _train(options: argparse.Namespace) -> None:
    require_extra("classify")
    from rootward.corpora.labelled import table_rows, tidied
    from rootward.tables.table import Hints
    from rootward.text.files import create_text

    rows, _ = table_rows(
        options.file, Hints(options.column, options.encoding, options.sheet), options.label
    )
    if left_out := len(rows) - len(examples := tidied(rows)):
        print(
            f"left out {left_out:,} of {len(rows):,} rows, which lack a text or a label", flush=True
        )

    import torch

    from rootward.training.classification.run import train_classifier

    torch.set_num_threads(1)  # its steps are too small to share
    scorecard = train_classifier(examples, options.output, options.vectors, options.seed)
    with create_text(None) as file:
        print(*scorecard.lines(), sep="\n", file=file)
    print(f"\nwrote {options.output} and its confusion.csv, from all {len(examples):,} rows")


def _predict(options: argparse.Namespace) -> None:
    import pyarrow as pa

    from rootward.analyzer.classifier import load_classifier
    from rootward.batch.extending import extend_table
    from rootward.tables.table import Chunk, texts

    arguments.protect_table_output(options)
    classifier = load_classifier(options.model, options.threads)
    options.lines = options.text is None
    table, column = sources.table(options)
    added = {"predicted": pa.string(), "confidence": pa.float64()}
    added |= {"words": pa.string()} if options.explain else {}

    def predictions(chunk: Chunk) -> Chunk:
        found = classifier.predict(texts(chunk[column]), explain=options.explain)
        rows = ((label, sure and round(sure, 4), " ".join(words)) for label, sure, words in found)
        return list(islice(zip(*rows, strict=True), len(added)))

    extend_table(table, added, predictions, options.output, not options.no_escape)
