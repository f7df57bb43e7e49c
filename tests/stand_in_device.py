"""A second device that computes on the CPU, yet is as strict as a GPU and counts its transfers.

Mixing its tensors with the CPU's is an error, as is handing one to NumPy.
"""

from collections import Counter

import torch
from torch.utils._pytree import tree_leaves, tree_map_only
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

_setup_privateuseone_for_python_backend("standin")
DEVICE = torch.device("standin", 0)
transfers = Counter()

aten = torch.ops.aten
TAKE_HOST_INDEXES = aten.index, aten.index_put_, aten._index_put_impl_
MAKE_THE_HOST_WAIT = aten._local_scalar_dense, aten.nonzero, aten.equal, aten.masked_select


class Remote(torch.Tensor):
    @staticmethod
    def __new__(cls, held):
        layout = {"strides": held.stride(), "storage_offset": held.storage_offset()}
        remote = cls._make_wrapper_subclass(
            cls, held.shape, dtype=held.dtype, device=DEVICE, **layout
        )
        remote.held = held
        return remote

    __torch_function__ = torch._C._disabled_torch_function_impl

    def numpy(self, force=False):
        assert force, "NumPy cannot read a device's memory"
        return self.detach().cpu().numpy()

    def __reduce_ex__(self, protocol):
        return self.detach().cpu().__reduce_ex__(protocol)

    @classmethod
    def __torch_dispatch__(cls, function, types, args=(), kwargs=None):
        kwargs, kind = dict(kwargs or {}), function.overloadpacket
        leaves = tree_leaves((args, kwargs))
        is_mixed = any(type(one) is torch.Tensor and one.ndim for one in leaves)
        if is_mixed and not (
            kind is aten.copy_ or (kind in TAKE_HOST_INDEXES and args[0].device == DEVICE)
        ):
            raise RuntimeError(f"{function} was given tensors of two devices")
        goes_home = str(kwargs.pop("device", None)) == "cpu"
        if is_mixed or goes_home or kind in MAKE_THE_HOST_WAIT:
            transfers[kind.__name__] += 1
        held, options = tree_map_only(cls, lambda remote: remote.held, (args, kwargs))
        result = function(*held, **options)
        if kind.__name__.endswith("_") and result is not None:
            return args[0]
        return result if goes_home else tree_map_only(torch.Tensor, cls, result)


def _made_here(function):
    return lambda *args, device=None, **options: Remote(function(*args, **options))


def _uploaded(source, target, non_blocking=False):
    transfers["copy_"] += 1
    target.held.copy_(source)
    return target


_library = torch.library.Library("aten", "IMPL")
for _factory in (
    aten.empty.memory_format,
    aten.empty_strided.default,
    aten.arange.start,
    aten.arange.default,
):
    _library.impl(_factory, _made_here(_factory), "PrivateUse1")
_library.impl(aten._copy_from.default, _uploaded, "PrivateUse1")
