"""One exported ONNX graph."""

import onnxruntime

from rootward.core.arrays import Floats, Ints
from rootward.store.folder import ModelFolder


class Graph:
    """Runs on the calling thread, and may be called from many: batches share out the cores."""

    def __init__(self, folder: ModelFolder, name: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3  # errors; its warnings are about its own rewriting
        options.enable_mem_pattern = False  # it would keep a plan for every shape that it sees
        options.enable_cpu_mem_arena = False  # slower on a lone sentence, and never gives back
        self._session = onnxruntime.InferenceSession(
            folder[f"{name}.onnx"], options, ["CPUExecutionProvider"]
        )
        self._inputs = [port.name for port in self._session.get_inputs()]
        self._output = [self._session.get_outputs()[0].name]

    def __call__(self, *arrays: Floats | Ints) -> Floats:
        feed = dict(zip(self._inputs, arrays, strict=True))
        result: Floats = self._session.run(self._output, feed)[0]
        return result
