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
