"""A language in which "not" flips a sentence, and made-up corpora of it."""

import random

from rootward.experiments.examinations import QUERIES

ADJECTIVES = {"superb": 4, "good": 3, "plain": 2, "poor": 1, "awful": 0}
NOUNS = ["film", "plot", "cast", "music"]


def toy_tree(draw):
    adjective, label = draw.choice(list(ADJECTIVES.items()))
    phrase = f"({label} {adjective})"
    if draw.random() < 0.5:
        label = 4 - label
        phrase = f"({label} (2 not) {phrase})"
    return f"({label} (2 (2 the) (-1 {draw.choice(NOUNS)})) ({label} (2 is) {phrase}))\n"


def save_corpora(folder):
    """Every corpus, each of a few lines. Returns the environment that names them."""
    draw = random.Random(0)
    sentences = [f"the {noun} is {adjective}" for noun in NOUNS for adjective in ADJECTIVES]

    def write(name, lines):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(
            "".join(line.rstrip("\n") + "\n" for line in lines).replace("(-1", "(2")
        )

    def contrast():
        x, y = (toy_tree(draw).strip() for _ in range(2))
        return f"({y[1]} ({x[1]} {x} (2 but)) {y})"

    for split in "train", "dev", "test":
        write(f"sst/{split}.txt", [contrast() if n % 4 == 0 else toy_tree(draw) for n in range(60)])
        write(f"web-snippets/{split}.txt", [f"{one} {one.split()[1]}" for one in sentences])
    for name in "train", "trial", "test_annotated":
        pairs = (
            "\t".join([*draw.sample(sentences, 2), str(draw.randint(1, 5))]) for _ in range(40)
        )
        write(f"sick/SICK_{name}.txt", ["sentence_A\tsentence_B\trelatedness_score", *pairs])
    parsed = [*sentences, *QUERIES]
    lengths = [len(one.split()) for one in parsed]
    write("sick/parses/a.toks", parsed)
    write("sick/parses/a.parents", [" ".join(map(str, range(n))) for n in lengths])
    words = [*ADJECTIVES, *NOUNS, "the", "is", "not", "but"]
    rows = (" ".join([word, *(f"{draw.gauss(0, 0.4):.2f}" for _ in range(300))]) for word in words)
    write("vectors/glove.840B.300d.txt", rows)
    return {"ROOTWARD_DATA": str(folder), "ROOTWARD_MIRROR": "none:"}
