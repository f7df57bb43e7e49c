"""Runs an exported model with NumPy and onnxruntime, without torch."""
