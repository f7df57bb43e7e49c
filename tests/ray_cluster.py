"""A real Ray cluster of two nodes that stays on this machine. The benchmarks use it too."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock


@contextmanager
def local_cluster():
    with tempfile.TemporaryDirectory() as home:
        # Without this file, a head node asks the cloud providers' metadata servers where it is.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        settings = {
            "HOME": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # use the loopback address
        }
        with mock.patch.dict(os.environ, settings):
            from ray.cluster_utils import Cluster

            node = {"num_cpus": 1, "object_store_memory": 400_000_000}
            cluster = Cluster(True, head_node_args=node | {"include_dashboard": False})
            try:
                cluster.add_node(**node)
                yield cluster.address
            finally:
                cluster.shutdown()
