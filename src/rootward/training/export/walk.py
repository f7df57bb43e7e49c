"""A cell's walk up a forest, as one ONNX graph.

The maths is exported from torch; only the loop over levels is written here. Looping inside the
graph halves the time of a lone sentence, and frees Python's lock for the whole of a batch.
"""

import re

import onnx
import onnx.inliner
import onnx.parser
import torch
from torch import Tensor

from rootward.models.cells.base import Cell, State
from rootward.models.encoder import climb
from rootward.models.heads import NodeClassifier
from rootward.models.relatedness import RelatednessModel
from rootward.training.export.graphs import OPSET, export_graph

# The inputs are the word vectors and a Forest. See `_spelled_out` for "*" and "#".
_WALK = """
<ir_version: 9, opset_import: ["": {opset}, "torch": 1]>
walk (
    float[words, ?] vectors, int64[n] tokens, int64[levels] leaf_counts,
    int64[branches, 2] children, int64[levels] branch_counts, int64[nodes] places
) => (float[?, ?] answers, float[nodes, ?] hidden) <int64 zero = {{0}}> {{
    words* = torch.leaf(vectors)
    leaves# = Gather(words#, tokens)
    split_leaves# = SplitToSequence(leaves#, leaf_counts)
    deepest# = SequenceAt(split_leaves#, zero)
    upper_leaves# = SequenceErase(split_leaves#, zero)
    split_children = SplitToSequence(children, branch_counts)
    upper_children = SequenceErase(split_children, zero)
    steps = SequenceLength(upper_children)
    first = SequenceConstruct(deepest0)
    roots*, every_level = Loop(steps, , deepest*, first) <body = level (
        int64 step, bool go_on, float[?, ?] below*, seq(float[?, ?]) earlier
    ) => (bool go_on, float[?, ?] state*, seq(float[?, ?]) so_far) {{
        own_leaves# = SequenceAt(upper_leaves#, step)
        pairs = SequenceAt(upper_children, step)
        state* = torch.climb(below*, own_leaves*, pairs)
        so_far = SequenceInsert(earlier, state0)
    }}>
    every_node = ConcatFromSequence <axis = 0> (every_level)
    hidden = Gather(every_node, places)
    answers = torch.answer(hidden)
}}
"""


@torch.no_grad()
def export_walk(model: NodeClassifier | RelatednessModel, vectors: Tensor, int8: bool) -> bytes:
    """A graph that gives the model's answers, and the hidden states, at a forest's places.

    `vectors` is the whole vocabulary, so that int8's scales fit every word.
    """
    cell, vectors = model.cell, vectors if int8 else vectors[:64]
    states, pairs = _sample_states(cell, vectors)
    parts = len(states)

    def climb_flat(*inputs: Tensor) -> State:
        return climb(cell, inputs[:parts], inputs[parts:-1], inputs[-1])

    pieces = {
        "leaf": export_graph(cell, cell.leaf, [vectors], int8),
        "climb": export_graph(
            cell, climb_flat, [*states, *(part[:9] for part in states), pairs], int8
        ),
        "answer": export_graph(model, model.answer, [states[0][:64]]),
    }
    walk = onnx.parser.parse_model(_spelled_out(_WALK.format(opset=OPSET), parts))
    walk.functions.extend(_as_function(name, piece) for name, piece in pieces.items())
    return bytes(onnx.inliner.inline_local_functions(walk).SerializeToString())


def _spelled_out(template: str, parts: int) -> str:
    """Repeats, for each part of the state, every name that ends in "*" and every line with "#"."""

    def repeat(match: re.Match[str], mark: str, between: str) -> str:
        return between.join(match[0].replace(mark, str(part)) for part in range(parts))

    template = re.sub(r"(float\[\?, \?\] )?\w+\*", lambda name: repeat(name, "*", ", "), template)
    return re.sub(r".*#.*", lambda line: repeat(line, "#", "\n"), template)


def _as_function(name: str, model: onnx.ModelProto) -> onnx.FunctionProto:
    graph = model.graph
    weights = [onnx.helper.make_node("Constant", [], [w.name], value=w) for w in graph.initializer]
    inputs, outputs = ([port.name for port in ports] for ports in (graph.input, graph.output))
    nodes = [*weights, *graph.node]
    return onnx.helper.make_function("torch", name, inputs, outputs, nodes, model.opset_import)


def _sample_states(cell: Cell, vectors: Tensor) -> tuple[State, Tensor]:
    """States of many heights, from composing random pairs over and over, and pairs of them."""
    generator = torch.Generator().manual_seed(0)

    def random_pairs(state: State, count: int) -> Tensor:
        return torch.randint(len(state[0]), (count, 2), generator=generator)

    samples = [cell.leaf(vectors)]
    for _ in range(8):
        pairs = random_pairs(samples[-1], 2048)
        samples.append(cell.compose(tuple(part[pairs] for part in samples[-1])))
    states = tuple(torch.cat(parts) for parts in zip(*samples, strict=True))
    return states, random_pairs(states, len(states[0]))
