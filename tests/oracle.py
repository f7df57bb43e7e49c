"""Plain recursive versions of the engine, on trees as nested pairs with None for a leaf."""

import numpy as np
import torch
from hypothesis import strategies as st
from torch.nn.functional import leaky_relu

shapes = st.recursive(st.none(), lambda shape: st.tuples(shape, shape), max_leaves=12)
forests = st.lists(shapes, min_size=1, max_size=5)


def sizes_of(shape):
    if shape is None:
        return [1]
    left, right = map(sizes_of, shape)
    return [left[0] + right[0], *left, *right]


def forest_sizes(forest):
    return np.array([size for shape in forest for size in sizes_of(shape)])


def tree_lstm(cell, shape, vectors):
    """The (h, c) of every node in pre-order, by the paper's equations. `vectors` is an iterator."""
    if shape is None:
        x = next(vectors)
        c = cell.leaf_memory.weight @ x + cell.leaf_memory.bias
        o = torch.sigmoid(cell.leaf_output.weight @ x + cell.leaf_output.bias)
        return [(o * torch.tanh(c), c)]
    left, right = (tree_lstm(cell, child, vectors) for child in shape)
    (h_left, c_left), (h_right, c_right) = left[0], right[0]

    def affine(weight, bias):
        return weight[:, : len(h_left)] @ h_left + weight[:, len(h_left) :] @ h_right + bias

    gates = zip(cell.gates.weight.chunk(4), cell.gates.bias.chunk(4), strict=True)
    i, o, f_left, f_right = (torch.sigmoid(affine(*gate)) for gate in gates)
    u = torch.tanh(affine(cell.update.weight, cell.update.bias))
    c = i * u + f_left * c_left + f_right * c_right
    return [(o * torch.tanh(c), c), *left, *right]


def parser_pulls(model, dilations, vectors):
    """One sentence's pulls, token by token."""
    last = len(vectors) - 1
    states = [
        vector + model.from_start[min(place, 7)] + model.from_end[min(last - place, 7)]
        for place, vector in enumerate(vectors)
    ]
    for layer, step in zip(model.layers, dilations, strict=True):
        states = [
            state
            + leaky_relu(
                layer(torch.cat([states[max(at - step, 0)], state, states[min(at + step, last)]]))
            )
            for at, state in enumerate(states)
        ]
    return torch.stack([model.pulls(state) for state in states])


def recursive(cell, shape, vectors):
    """Socher et al.'s networks: the (vector, matrix) of every node in pre-order."""
    width = cell.join.out_features
    if shape is None:
        x = next(vectors)
        has_matrix = hasattr(cell, "join_matrices")
        return [(x[:width].tanh(), has_matrix and x[width:].view(width, width) + torch.eye(width))]
    left, right = (recursive(cell, child, vectors) for child in shape)
    (a, A), (b, B) = left[0], right[0]
    if A is not False:
        parent = cell.join(torch.cat([B @ a, A @ b])).tanh(), cell.join_matrices @ torch.cat([A, B])
        return [parent, *left, *right]
    pair = torch.cat([a, b])
    total = cell.join(pair)
    if hasattr(cell, "tensor"):
        slices = cell.tensor.weight.view(width, 2 * width, 2 * width)
        total = total + torch.stack([pair @ V @ pair for V in slices])
    return [(total.tanh(), False), *left, *right]


@st.composite
def dependency_heads(draw, start=0, end=None, head=-1):
    """A tree with no crossing arcs, as each word's head."""
    end = draw(st.integers(1, 10)) if end is None else end
    heads = []
    while start < end:
        stop = end if head == -1 else draw(st.integers(start + 1, end))
        word = draw(st.integers(start, stop - 1))
        before, after = (
            dependency_heads(*span, word) for span in [(start, word), (word + 1, stop)]
        )
        heads += [*draw(before), head, *draw(after)]
        start = stop
    return heads


def child_sum(cell, heads, word, vectors):
    """The (h, c) of a word's subtree, then of those inside it, in pre-order."""
    below = [child_sum(cell, heads, k, vectors) for k, head in enumerate(heads) if head == word]
    x, Us = cell.from_word(vectors[word]).chunk(4), cell.from_child.weight.chunk(4)
    total = sum((states[0][0] for states in below), torch.zeros_like(x[0]))
    u, i, o = (x[gate] + Us[gate] @ total for gate in range(3))
    c = i.sigmoid() * u.tanh()
    for (h_k, c_k), *_ in below:
        c = c + (x[3] + Us[3] @ h_k).sigmoid() * c_k
    return [(o.sigmoid() * c.tanh(), c), *(state for states in below for state in states)]


def lstm(cell, vectors):
    """Every layer's last h, side by side."""
    last = []
    for below, before in zip(cell.from_below, cell.from_before, strict=True):
        h = c = vectors[0].new_zeros(cell.width)
        outputs = []
        for x in vectors:
            u, i, f, o = (below(x) + before(h)).chunk(4)
            c = i.sigmoid() * u.tanh() + f.sigmoid() * c
            outputs.append(h := o.sigmoid() * c.tanh())
        vectors = outputs
        last.append(h)
    return torch.cat(last)


def dependency_rnn(cell, heads, word, vectors):
    """The (h, size) of a word's subtree, then of those inside it, in pre-order."""
    children = [k for k, head in enumerate(heads) if head == word]
    below = [dependency_rnn(cell, heads, k, vectors) for k in children]
    total, size = cell.from_word(vectors[word, :-1]), 1
    for k, ((h_k, size_k), *_) in zip(children, below, strict=True):
        total = total + size_k * h_k @ cell.by_role[int(vectors[k, -1])].view(len(h_k), -1)
        size += size_k
    return [((total / size).tanh(), size), *(state for states in below for state in states)]


def gated_mix(cell, shape, vectors):
    """The state of every node in pre-order, with no memory beside it."""
    if shape is None:
        return [(next(vectors).tanh(), None)]
    left, right = (gated_mix(cell, child, vectors) for child in shape)
    a, b = left[0][0], right[0][0]
    s, r = (gate(torch.cat([a, b])).sigmoid() for gate in (cell.side, cell.renewal))
    p = (1 - r) * ((1 - s) * a + s * b) + r * cell.update(torch.cat([a, b])).tanh()
    return [(p, None), *left, *right]


def gated_sum(cell, shape, vectors):
    """The (m, s) of every node in pre-order."""
    if shape is None:
        x = next(vectors)
        return [(x, cell.from_word(x).tanh())]
    left, right = (gated_sum(cell, child, vectors) for child in shape)
    (m_a, s_a), (m_b, s_b) = left[0], right[0]
    update, choice = cell.join(torch.cat([s_a, s_b])).tanh().chunk(2)
    s = update + ((1 - choice) * s_a + (1 + choice) * s_b) / 4
    g_a, g_b = (1 + cell.gates(s).tanh()).repeat_interleave(len(m_a) // cell.groups).chunk(2)
    return [(g_a * m_a + g_b * m_b + cell.added(s), s), *left, *right]
