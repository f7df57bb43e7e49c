"""Tai et al.'s constituency Tree-LSTM in DyNet and in DGL, for benchmarks/training.py.

Both need NumPy 1, so this runs in an environment of its own and imports nothing of Rootward's:
    pip install "numpy<2" dynet38 dgl==1.1.3 torch setuptools packaging

It reads trees as JSON, each a list of [label, word] or [label, left, right] with children first,
and prints the seconds that training and then inference took.
"""

import json
import sys
import time

WORD_WIDTH, WIDTH, CLASSES = 300, 150, 5


def dynet(vocabulary):
    import dynet_config

    dynet_config.set(mem=2048, autobatch=1, random_seed=1)
    import dynet as dy

    model, table = dy.ParameterCollection(), dy.ParameterCollection()
    words = table.add_lookup_parameters((vocabulary, WORD_WIDTH))
    leaf, compose, output = (
        (model.add_parameters(rows), model.add_parameters((rows, columns)))
        for rows, columns in [(2 * WIDTH, WORD_WIDTH), (5 * WIDTH, 2 * WIDTH), (CLASSES, WIDTH)]
    )
    trainers = dy.AdagradTrainer(model, 0.05), dy.SimpleSGDTrainer(table, 0.1)

    def hidden_states(tree):
        states = []
        for _, *parts in tree:
            if len(parts) == 1:
                both = dy.affine_transform([*leaf, words[parts[0]]])
                memory, shown = both[:WIDTH], dy.logistic(both[WIDTH:])
            else:
                (h_a, c_a), (h_b, c_b) = (states[child] for child in parts)
                every = dy.affine_transform([*compose, dy.concatenate([h_a, h_b])])
                gates = dy.logistic(every[: 4 * WIDTH])
                admit, shown, keep_a, keep_b = (
                    gates[n * WIDTH : (n + 1) * WIDTH] for n in range(4)
                )
                new = dy.cmult(admit, dy.tanh(every[4 * WIDTH :]))
                memory = dy.esum([new, dy.cmult(keep_a, c_a), dy.cmult(keep_b, c_b)])
            states.append((dy.cmult(shown, dy.tanh(memory)), memory))
        return [hidden for hidden, _ in states]

    def step(batch, learn):
        dy.renew_cg()
        hidden = [state for tree in batch for state in hidden_states(tree)]
        if not learn:
            logits = dy.colwise_add(output[1] * dy.concatenate_cols(hidden), output[0])
            return dy.softmax(logits).npvalue()
        dropped = dy.dropout(dy.concatenate_cols(hidden), 0.5)
        logits = dy.reshape(dy.colwise_add(output[1] * dropped, output[0]), (CLASSES,), len(hidden))
        labels = [node[0] for tree in batch for node in tree]
        loss = dy.sum_batches(dy.pickneglogsoftmax_batch(logits, labels)) / len(batch)
        loss.forward()
        loss.backward()
        return [trainer.update() for trainer in trainers]

    step.keep = model, table  # DyNet frees a collection that Python lets go of
    return (lambda tree: tree), step


def dgl(vocabulary):
    import dgl
    import torch
    from torch import nn

    torch.set_num_threads(1)
    words = nn.Embedding(vocabulary, WORD_WIDTH, sparse=True)
    leaf, compose = nn.Linear(WORD_WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, 5 * WIDTH)
    output = nn.Linear(WIDTH, CLASSES)
    dense = nn.ModuleList([leaf, compose, output]).parameters()
    optimizers = (
        torch.optim.Adagrad(dense, 0.05, weight_decay=1e-4),
        torch.optim.SGD(words.parameters(), 0.1),
    )

    def graph_of(tree):
        edges = [(child, at) for at, (_, *parts) in enumerate(tree) if parts[1:] for child in parts]
        graph = dgl.graph(tuple(map(list, zip(*edges, strict=True))), num_nodes=len(tree))
        graph.ndata["label"] = torch.tensor([node[0] for node in tree])
        graph.ndata["word"] = torch.tensor([node[1] if len(node) == 2 else -1 for node in tree])
        return graph

    def join(nodes):
        gates, update = compose(nodes.mailbox["h"].flatten(1)).split([4 * WIDTH, WIDTH], dim=1)
        admit, shown, keep = gates.sigmoid().split([WIDTH, WIDTH, 2 * WIDTH], dim=1)
        memory = admit * update.tanh() + (keep.view(-1, 2, WIDTH) * nodes.mailbox["c"]).sum(1)
        return {"h": shown * memory.tanh(), "c": memory}

    def step(batch, learn):
        with torch.set_grad_enabled(learn):
            graph = dgl.batch(batch)
            is_leaf = (graph.ndata["word"] >= 0).nonzero()[:, 0]
            memory, shown = leaf(words(graph.ndata["word"][is_leaf])).chunk(2, dim=1)
            for name, value in ("h", shown.sigmoid() * memory.tanh()), ("c", memory):
                graph.ndata[name] = torch.zeros(graph.num_nodes(), WIDTH).index_copy(
                    0, is_leaf, value
                )
            levels = dgl.topological_nodes_generator(graph)[1:]
            graph.prop_nodes(levels, lambda edges: {name: edges.src[name] for name in "hc"}, join)
            logits = output(nn.functional.dropout(graph.ndata["h"], 0.5, learn))
        if not learn:
            return logits.softmax(dim=1)
        (
            nn.functional.cross_entropy(logits, graph.ndata["label"], reduction="sum") / len(batch)
        ).backward()
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        return None

    return graph_of, step


def main():
    job = json.load(sys.stdin)
    prepare, step = {"DyNet": dynet, "DGL": dgl}[sys.argv[1]](job["vocabulary"])

    def timed(trees, size, learn):
        start = time.perf_counter()
        for at in range(0, len(trees), size):
            step(trees[at : at + size], learn)
        return time.perf_counter() - start

    train, test = (list(map(prepare, job[split])) for split in ("train", "test"))
    timed(train[:50], 25, True)
    print(json.dumps([timed(train, 25, True), min(timed(test, size, False) for size in (25, 200))]))


if __name__ == "__main__":
    main()
