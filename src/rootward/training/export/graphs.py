"""Any function of a torch module as an ONNX graph, in float32 or int8."""

import logging
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import onnx_ir.passes.common
import onnxruntime
import torch
from onnxruntime import quantization
from onnxruntime.quantization.quant_utils import DEQUANT_OUTPUT_SUFFIX
from torch import Tensor, nn

OPSET = 18


def export_graph(
    owner: nn.Module, function: Callable[..., Any], inputs: Sequence[Tensor], int8: bool = False
) -> onnx.ModelProto:
    """A graph for any number of rows. With `int8`, the scales are chosen to fit `inputs`."""
    with quiet():
        program = torch.onnx.export(
            _Method(owner, function).eval(),
            tuple(part.clone() for part in inputs),
            dynamic_shapes=(tuple({0: torch.export.Dim.DYNAMIC} for _ in inputs),),
            opset_version=OPSET,
            dynamo=True,
            verbose=False,
        )
        assert program is not None
        # The exporter's notes hold stack traces, with paths of the machine that trained.
        onnx_ir.passes.common.ClearMetadataAndDocStringPass()(program.model)
        model: onnx.ModelProto = program.model_proto
        for value in (*model.graph.input, *model.graph.output, *model.graph.value_info):
            value.ClearField("metadata_props")
        return _quantize(model, inputs) if int8 else model


class _Method(nn.Module):
    def __init__(self, owner: nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        self.owner, self.function = owner, function

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(*inputs)


def _quantize(model: onnx.ModelProto, inputs: Sequence[Tensor]) -> onnx.ModelProto:
    """Makes the linear layers int8.

    Scales are fixed here, since scales taken from a batch would let a sentence's result depend on
    its neighbours. Weights get 7 bits, since 8 can overflow on x86 processors without VNNI.
    """
    chosen = list(_int8_nodes(model.graph))
    feed = {port.name: part.numpy() for port, part in zip(model.graph.input, inputs, strict=True)}
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        onnx.save(model, source)
        quantization.quantize_static(
            source,
            target,
            _OneBatch(feed),
            nodes_to_quantize=chosen,
            per_channel=True,
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            extra_options={
                "OpTypesToExcludeOutputQuantization": ["Gemm"],
                "ForceQuantizeNoInputCheck": True,
            },
        )
        model = onnx.load(target)
    for node in model.graph.node:
        if node.name not in chosen:  # such as a residual sum: it should read the exact values
            node.input[:] = [name.removesuffix(DEQUANT_OUTPUT_SUFFIX) for name in node.input]
    return model


def _int8_nodes(graph: onnx.GraphProto) -> Iterator[str]:
    """The wide layers, and the moves that feed only one. Narrow layers would gain no time."""
    wide = {weight.name for weight in graph.initializer if min(weight.dims, default=0) >= 16}
    readers = Counter(name for node in graph.node for name in node.input)
    moves = {node.output[0]: node for node in graph.node if node.op_type in ("Gather", "Reshape")}
    moves = {name: node for name, node in moves.items() if readers[name] == 1}
    for layer in graph.node:
        node = layer if layer.op_type == "Gemm" and layer.input[1] in wide else None
        while node:
            yield node.name
            node = moves.get(node.input[0])


class _OneBatch(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, feed: dict[str, Any]) -> None:
        self._feeds = iter([feed])

    def get_next(self) -> dict[str, Any] | None:
        return next(self._feeds, None)


@contextmanager
def quiet() -> Iterator[None]:
    """Silences the exporters' advice, which is meant for those who call them."""
    logging.disable(logging.WARNING)
    onnxruntime.set_default_logger_severity(3)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
        onnxruntime.set_default_logger_severity(2)
