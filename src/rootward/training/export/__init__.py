"""Turns trained torch modules into the ONNX graphs and word tables that the runtime reads."""
