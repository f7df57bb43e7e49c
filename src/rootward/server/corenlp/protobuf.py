"""CoreNLP's "serialized" format: one length-delimited protocol buffer."""

import io
from collections.abc import Iterator, Set
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, proto

from rootward.core.document import Document, Sentence
from rootward.render.pipeline import CLASS_NAMES
from rootward.server.corenlp.tokens import CATEGORY, placed_tokens

# Each field's number and type. A type in a list is repeated.
_MESSAGES: dict[str, dict[str, tuple[int, str | list[str]]]] = {
    "Document": {"text": (1, "string"), "sentence": (2, ["Sentence"])},
    "Sentence": {
        "token": (1, ["Token"]),
        "tokenOffsetBegin": (2, "uint32"),
        "tokenOffsetEnd": (3, "uint32"),
        "sentenceIndex": (4, "uint32"),
        "characterOffsetBegin": (5, "uint32"),
        "characterOffsetEnd": (6, "uint32"),
        "parseTree": (7, "ParseTree"),
        "binarizedParseTree": (31, "ParseTree"),
        "annotatedParseTree": (32, "ParseTree"),
        "sentiment": (33, "string"),
    },
    "Token": {
        "word": (1, "string"),
        "pos": (2, "string"),
        "value": (3, "string"),
        "before": (5, "string"),
        "after": (6, "string"),
        "originalText": (7, "string"),
        "beginChar": (11, "uint32"),
        "endChar": (12, "uint32"),
        "sentiment": (30, "string"),
    },
    "ParseTree": {"child": (1, ["ParseTree"]), "value": (2, "string"), "sentiment": (6, "uint32")},
}


def _document_class() -> Any:
    file: Any = descriptor_pb2.FileDescriptorProto(name="corenlp.proto")
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for field, (number, kind) in fields.items():
            described = message.field.add(name=field, number=number, label="LABEL_OPTIONAL")
            if isinstance(kind, list):
                (kind,), described.label = kind, described.LABEL_REPEATED
            if kind in _MESSAGES:
                described.type, described.type_name = described.TYPE_MESSAGE, f".{kind}"
            else:
                described.type = getattr(described, f"TYPE_{kind.upper()}")
    pool = descriptor_pool.DescriptorPool()
    return message_factory.GetMessages([file], pool)["Document"]


_Document = _document_class()


def to_protobuf(document: Document, annotators: Set[str]) -> Iterator[bytes]:
    message, count = _Document(text=document.text), 0
    for index, (sentence, tokens) in enumerate(placed_tokens(document)):
        written = message.sentence.add(
            sentenceIndex=index,
            tokenOffsetBegin=count,
            tokenOffsetEnd=(count := count + len(tokens)),
            characterOffsetBegin=tokens[0].begin,
            characterOffsetEnd=tokens[-1].end,
        )
        for word, begin, end, before, after in tokens:
            written.token.add(
                word=word,
                value=word,
                originalText=word,
                pos=CATEGORY if "pos" in annotators else None,
                before=before,
                after=after,
                beginChar=begin,
                endChar=end,
            )
        if annotators & {"parse", "sentiment"}:
            written.sentiment = CLASS_NAMES[sentence.class_number]
            _fill_tree(written.annotatedParseTree, sentence, written.token)
            written.binarizedParseTree.CopyFrom(written.annotatedParseTree)
            written.parseTree.value = "ROOT"
            written.parseTree.child.append(written.binarizedParseTree)
    proto.serialize_length_prefixed(message, output := io.BytesIO())
    yield output.getvalue()


def _fill_tree(root: Any, sentence: Sentence, tokens: Any) -> None:
    """Gives the tree its nodes, and the nodes and tokens their sentiment."""
    firsts, sizes, classes = sentence.nodes.firsts, sentence.nodes.sizes, sentence.nodes.classes
    around: list[tuple[Any, int]] = []  # each open node, with its end
    phrase = 0
    for token, word in enumerate(sentence.words):
        while phrase < len(firsts) and firsts[phrase] == token:
            node = around[-1][0].child.add() if around else root
            node.value = CATEGORY
            node.sentiment = classes[phrase]
            around.append((node, token + sizes[phrase]))
            phrase += 1
        around[-1][0].child.add(value=word)
        tokens[token].sentiment = CLASS_NAMES[around[-1][0].sentiment]
        while around and around[-1][1] == token + 1:
            around.pop()
