"""What CoreNLP's SentimentPipeline prints."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from rootward.core.arrays import Floats
from rootward.core.document import Document, Sentence
from rootward.core.sentiment import LABELS
from rootward.render.lettering import one_line

CLASS_NAMES = [label.capitalize() for label in LABELS]


def pipeline_lines(
    documents: Iterable[Document], outputs: Sequence[str], vectors: Callable[[Sentence], Floats]
) -> Iterator[str]:
    """The outputs for each sentence. A blank document gives a blank line."""
    for document in documents:
        if document.is_blank:
            yield "\n"
        for sentence, output in product(document.sentences, outputs):
            match output:
                case "sentence":
                    yield one_line(sentence.text) + "\n"
                case "root":
                    yield f"  {CLASS_NAMES[sentence.class_number]}\n"
                case "penntrees":
                    yield sentence.to_brackets() + "\n"
                case "probabilities":
                    yield _by_node(sentence, sentence.nodes.chances.tolist())
                case "vectors":
                    yield _by_node(sentence, vectors(sentence).tolist())


def _by_node(sentence: Sentence, rows: Sequence[Sequence[float]]) -> str:
    line = "  %d:" + "  %.4f" * len(rows[0]) + "\n"
    lines = (line % (number, *row) for number, row in enumerate(rows))
    return f"{sentence.to_brackets(range(len(rows)))}\n{''.join(lines)}"
