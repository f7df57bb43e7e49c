"""A Hugging Face model on onnxruntime in int8, which doubles its speed on a CPU."""

import tempfile
from pathlib import Path
from typing import Any

import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from rootward.training.export.graphs import quiet


class Int8Transformer(nn.Module):
    """Gives the model's outputs for [texts, pieces] ids and masks, on the calling thread.

    `model` is changed. `ids` and `mask` are typical inputs.
    """

    def __init__(self, model: Any, ids: Tensor, mask: Tensor) -> None:
        super().__init__()
        _smooth(model.eval(), ids, mask)
        sample = ids[:2].clone(), mask[:2].clone()
        with tempfile.TemporaryDirectory() as folder, quiet():
            exact, int8 = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
            shapes = [{0: "texts", 1: "pieces"}] * 2
            program = torch.onnx.export(model, sample, dynamic_shapes=shapes, verbose=False)
            assert program is not None
            for node in program.model.graph:  # stale shapes would stop the quantiser
                for value in node.outputs:
                    value.shape = value.shape if value.is_graph_output() else None
            program.save(exact, external_data=False)
            quantize_dynamic(exact, int8, ["MatMul"], per_channel=True, reduce_range=True)
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1
            self._session = onnxruntime.InferenceSession(int8, options, ["CPUExecutionProvider"])

    def forward(self, ids: Tensor, mask: Tensor) -> list[Tensor]:
        feed = {"input_ids": ids.numpy(), "attention_mask": mask.numpy()}
        return list(map(torch.as_tensor, self._session.run(None, feed)))


@torch.no_grad()
def _smooth(model: nn.Module, *inputs: Tensor) -> None:
    """Moves half of each input channel's range into the weights (Xiao et al. 2023, SmoothQuant).

    A few channels are far larger than the rest. Without this, they use up the eight bits, and a
    sentence's probabilities move ten times as much.
    """
    scales: dict[nn.Module, Tensor] = {}

    def scale(layer: Any, given: tuple[Tensor]) -> Tensor:
        if layer not in scales:
            ranges = given[0].flatten(0, -2).abs().amax(dim=0)
            scales[layer] = ranges.clamp(min=ranges.median()).rsqrt()
            layer.weight /= scales[layer]
        return given[0] * scales[layer]

    for layer in model.modules():
        if isinstance(layer, nn.Linear):
            layer.register_forward_pre_hook(scale)
    model(*inputs)
