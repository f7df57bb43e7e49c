"""The devices that torch modules train and run on."""

import torch

from rootward.core.errors import InputError


def find_device(name: str) -> torch.device:
    """One that is there, or else an error that says what is missing."""
    try:
        device = torch.device(name)
        module = torch.get_device_module(device)
    except RuntimeError:
        raise InputError(f"there is no device {name!r}: use cpu, cuda or cuda:N") from None
    count = module.device_count() if module.is_available() else 0
    if (device.index or 0) >= count:
        cause = f"torch finds {count or 'no'} {device.type} device{'s' * (count > 1)}"
        if device.type == "cuda" and not torch.backends.cuda.is_built():
            cause = f"torch {torch.__version__} was built without CUDA"
        raise InputError(f"the device {name!r} is missing: {cause}")
    return device
