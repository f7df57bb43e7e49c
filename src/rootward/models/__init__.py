"""The torch modules. Training runs them, and the runtime's ONNX graphs are exported from them."""
