"""CoreNLP's own clients, unmodified, against the server; and SentimentPipeline's outputs."""

import json
import re

import nltk
import pytest
from nltk.parse.corenlp import CoreNLPParser
from pycorenlp import StanfordCoreNLP
from stanza.server import CoreNLPClient, StartServer
from stanza.server.client import AnnotationException

from rootward.core.sentiment import LABELS

TEXT = "🍕 A wonderful crust (really).  The rest was awful!"


@pytest.fixture
def stanza(server):
    with CoreNLPClient(start_server=StartServer.DONT_START, endpoint=server.url) as client:
        yield client


def annotate(server, body, headers=None, **properties):
    return server.client.post(
        "/", params={"properties": json.dumps(properties)}, content=body, headers=headers
    )


def rated_nodes(tree):
    own = [tree.sentiment] if tree.HasField("sentiment") else []
    return own + [label for child in tree.child for label in rated_nodes(child)]


def leaves(tree):
    return [word for child in tree.child for word in leaves(child)] if tree.child else [tree.value]


def test_stanza_with_its_defaults(stanza, analyzer):
    document, units = stanza.annotate(TEXT), TEXT.encode("utf-16-le")
    assert document.IsInitialized()
    assert document.text == TEXT
    assert document.sentence[1].tokenOffsetBegin == len(document.sentence[0].token)
    for found, expected in zip(document.sentence, analyzer(TEXT).sentences, strict=True):
        assert found.sentiment == expected.label.capitalize()
        labels = [LABELS.index(phrase.label) for phrase in expected.phrases]
        assert rated_nodes(found.annotatedParseTree) == labels
        assert leaves(found.binarizedParseTree) == leaves(found.parseTree) == expected.words
        words = [phrase.label.capitalize() for phrase in expected.phrases if not phrase.children]
        assert [token.sentiment for token in found.token] == words
        for token in found.token:
            assert units[2 * token.beginChar : 2 * token.endChar].decode("utf-16-le") == token.word
    tokens = [token for sentence in document.sentence for token in sentence.token]
    assert "".join(token.before + token.originalText for token in tokens) == TEXT


def test_stanza_with_options(stanza):
    reply = stanza.annotate("a b\nc", ["tokenize", "ssplit"], "json", {"ssplit.eolonly": True})
    assert [len(sentence["tokens"]) for sentence in reply["sentences"]] == [2, 1]
    assert len(stanza.annotate("word " * 3000).sentence[0].token) == 3000
    assert not stanza.annotate("").sentence
    with pytest.raises(AnnotationException, match="cannot give the annotator 'ner'"):
        stanza.annotate("Paris", annotators="tokenize,ssplit,ner")


def test_nltk(server, analyzer):
    parser = CoreNLPParser(server.url)
    (tree,) = parser.raw_parse("A fine film.")
    assert tree.leaves() == list(parser.tokenize("A fine film.")) == ["A", "fine", "film", "."]
    assert {node.label() for node in tree.subtrees()} == {"ROOT", "X"}
    first, _ = parser.api_call(TEXT, {"annotators": "sentiment"})["sentences"]
    phrases = analyzer(TEXT).sentences[0].phrases
    for node, phrase in zip(
        nltk.Tree.fromstring(first["sentimentTree"]).subtrees(), phrases, strict=True
    ):
        label = LABELS.index(phrase.label)
        assert node.label() == f"X|sentiment={label}|prob={phrase.probabilities[label]:.3f}"


def test_pycorenlp(server, analyzer):
    properties = {"annotators": "sentiment", "outputFormat": "json", "timeout": 1000}
    reply = StanfordCoreNLP(server.url).annotate(TEXT, properties)
    found = (json.loads(reply) if isinstance(reply, str) else reply)["sentences"][1]
    expected = analyzer(TEXT).sentences[1]
    assert (found["index"], found["sentimentValue"], found["sentiment"]) == (1, "0", "Verynegative")
    assert found["sentimentDistribution"] == list(expected.probabilities)
    assert found["tokens"][0] == {
        "index": 1,
        "word": "The",
        "originalText": "The",
        "characterOffsetBegin": expected.start + 1,
        "characterOffsetEnd": expected.start + 4,
        "before": "  ",
        "after": " ",
    }


def test_probes_and_plain_query_parameters(server):
    answers = [server.client.get(f"/{name}").text for name in ("ping", "live", "ready")]
    assert answers == ["pong\n", "live\n", "ready\n"]
    query = "/?ssplit.isOneSentence=true&props={'tokenize.whitespace':True}"
    (sentence,) = server.client.post(query, content="Good. Isn't it?").json()["sentences"]
    assert [token["word"] for token in sentence["tokens"]] == ["Good.", "Isn't", "it?"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("{'annotators': ", "must be a map"),
        ("[1]", "must be a map"),
        ("(" * 3000, "must be a map"),
        ("{[]: 1}", "must be a map"),
        ("{'outputFormat': 'xml'}", "json or serialized"),
        ("{'pipelineLanguage': 'zh'}", "en or english"),
        ("{'ssplit.eolonly': '\\ud800'}", "false or true"),
        ("{'sentiment.model': 'mine.ser.gz'}", "--model"),
    ],
    ids=range(8),
)
def test_bad_properties_get_their_cause(server, query, cause):
    reply = server.client.post("/", params={"properties": query}, content="Fine.")
    assert (reply.status_code, cause in reply.json()["error"]) == (400, True)


def test_encodings(server, cases):
    (text,) = cases["encoding"]
    (sentence,) = annotate(server, text.encode()).json()["sentences"]
    assert "brûlée" in [token["word"] for token in sentence["tokens"]]
    assert int(sentence["sentimentValue"]) > 2
    latin = text.encode("latin-1")
    reply = annotate(server, latin, {"Content-Type": "text/plain; charset=ISO-8859-1"})
    assert reply.json()["sentences"] == [sentence]
    assert "not utf-8 text" in annotate(server, latin).json()["error"]
    for name in "klingon", "unicode_escape":
        reply = annotate(server, b"a", {"Content-Type": f"text/plain; charset={name}"})
        assert "not supported" in reply.json()["error"]


def test_reported_server_faults(server, cases):
    percent, long, _ = cases["server"]
    for headers in {}, {"Content-Type": "application/x-www-form-urlencoded"}:
        (sentence,) = annotate(server, percent, headers).json()["sentences"]
        assert "".join(token["before"] + token["word"] for token in sentence["tokens"]) == percent
    assert len(annotate(server, long * 6000).json()["sentences"]) == 6000


def test_the_pipelines_outputs_from_trees_and_from_text(command, analyzer):
    formats = "--format", "sentence,root,pennTrees,probabilities,vectors"
    lines = command(
        "analyze", "--trees", "(S (NP (A A) (B superb)) (C film))", *formats
    ).splitlines()
    assert lines[0] == "A superb film"
    assert lines[1] in ("  Positive", "  Very positive")
    assert re.sub(r"\d", "n", lines[2]) == "(n (n (n A) (n superb)) (n film))"
    assert lines[3] == lines[9] == "(0 (1 (2 A) (3 superb)) (4 film))"
    assert lines[7] == "  3:" + "".join(f"  {p:.4f}" for p in analyzer("superb").probabilities)
    assert all(re.fullmatch(r"  \d:(  -?\d\.\d{4}){16,}", line) for line in lines[10:])
    assert len(lines) == 15
    printed = command("analyze", "--lines", "--format", "root", stdin=b"It is Monday.\n\nOn a bus.")
    assert printed == "  Neutral\n\n  Neutral\n"
