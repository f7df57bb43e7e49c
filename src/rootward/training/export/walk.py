"""A cell's walk up a forest, as one ONNX graph.

The maths is exported from torch; only the loop over levels is written here. Looping inside the
graph halves the time of a lone sentence, and frees Python's lock for the whole of a batch.
"""

import re
from collections.abc import Callable

import onnx
import onnx.inliner
import onnx.parser
import torch
from torch import Tensor

from rootward.models.cells.base import Cell, State
from rootward.models.encoder import climb
from rootward.models.heads import NodeClassifier
from rootward.models.relatedness import RelatednessModel
from rootward.models.saved import weight_file
from rootward.training.export.graphs import OPSET, export_graph

# The inputs are the word vectors and a Forest. See `_spelled_out` for "*" and "#".
_WALK = """
<ir_version: 9, opset_import: ["": {opset}, "torch": 1]>
walk (
    float[words, ?] vectors, int64[n] tokens, int64[levels] leaf_counts,
    int64[branches, 2] children, int64[levels] branch_counts, int64[nodes] places
) => (float[?, ?] answers) <int64 zero = {{0}}> {{
    words* = torch.leaf(vectors)
    split_tokens = SplitToSequence(tokens, leaf_counts)
    split_children = SplitToSequence(children, branch_counts)
    upper_tokens = SequenceErase(split_tokens, zero)
    upper_children = SequenceErase(split_children, zero)
    steps = SequenceLength(upper_children)
    deepest_tokens = SequenceAt(split_tokens, zero)
    deepest# = Gather(words#, deepest_tokens)
    deepest_kept = {each}(deepest0)
    first = SequenceConstruct(deepest_kept)
    roots*, every_level = Loop(steps, , deepest*, first) <body = level (
        int64 step, bool go_on, float[?, ?] below*, seq(float[?, ?]) earlier
    ) => (bool go_on, float[?, ?] state*, seq(float[?, ?]) so_far) {{
        own_tokens = SequenceAt(upper_tokens, step)
        leaves# = Gather(words#, own_tokens)
        pairs = SequenceAt(upper_children, step)
        state* = torch.climb(below*, leaves*, pairs)
        kept = {each}(state0)
        so_far = SequenceInsert(earlier, kept)
    }}>
    every_node = ConcatFromSequence <axis = 0> (every_level)
    chosen = Gather(every_node, places)
    answers = {last}(chosen)
}}
"""


class WalkExport:
    """`vectors` is the whole vocabulary, so that int8's scales fit every word."""

    @torch.no_grad()
    def __init__(
        self, model: NodeClassifier | RelatednessModel, vectors: Tensor, int8: bool
    ) -> None:
        cell, vectors = model.cell, vectors if int8 else vectors[:64]
        states, pairs = _sample_states(cell, vectors)
        self._parts = parts = len(states)

        def climb_flat(*inputs: Tensor) -> State:
            return climb(cell, inputs[:parts], inputs[parts:-1], inputs[-1])

        level = [*states, *(part[:9] for part in states), pairs]
        self._pieces = {
            "leaf": export_graph(cell, cell.leaf, [vectors], int8),
            "climb": export_graph(cell, climb_flat, level, int8),
        }
        hidden = states[0][:64]
        if isinstance(model, NodeClassifier) and model.classifier.in_features == hidden.shape[1]:
            # Each level keeps a few logits, in place of its states.
            head: Callable[..., Tensor] = model.classifier
            self._ending = ("torch.head", "Softmax")
        else:
            head, self._ending = model.answer, ("Identity", "torch.head")
        self._pieces["head"] = export_graph(model, head, [hidden])

    def answers(self) -> bytes:
        """A graph of the model's answers at a forest's places."""
        return self._graph(*self._ending)

    def states(self) -> bytes:
        """A graph of the hidden states."""
        return self._graph("Identity", "Identity")

    def _graph(self, each: str, last: str) -> bytes:
        template = _WALK.format(opset=OPSET, each=each, last=last)
        walk = onnx.parser.parse_model(_spelled_out(template, self._parts))
        used = (name for name in self._pieces if f"torch.{name}" in template)
        walk.functions.extend(_as_function(name, self._pieces[name]) for name in used)
        return bytes(onnx.inliner.inline_local_functions(walk).SerializeToString())


def sentiment_files(model: NodeClassifier, vectors: Tensor, int8: bool) -> dict[str, bytes]:
    walk = WalkExport(model, vectors, int8)
    graphs = {"sentiment.onnx": walk.answers(), "states.onnx": walk.states()}
    return graphs | weight_file(model, "sentiment")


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
