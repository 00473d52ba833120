"""Ray Data: clean a corpus on a cluster. Here the cluster is this machine, on loopback."""

import os
import tempfile
from pathlib import Path

# Even with reporting off, Ray asks the clouds' metadata addresses where it runs, unless it finds this file at home.
home = tempfile.TemporaryDirectory()
Path(home.name, "ray_bootstrap_config.yaml").write_text("max_workers: 0\n")
os.environ["HOME"] = os.environ["USERPROFILE"] = home.name
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on any system, this makes Ray listen on loopback only

import ray  # noqa: E402

from screen.integrations.ray import Analyzer  # noqa: E402

if __name__ == "__main__":
    ray.init(
        address="local",
        num_cpus=2,
        include_dashboard=False,
        object_store_memory=100 << 20,
        _node_ip_address="127.0.0.1",
    )
    corpus = ray.data.from_items([{"text": "so uh we could we could meet on friday"}, {"text": "what is the fee"}])
    analysed = corpus.map_batches(Analyzer, batch_size=4096, compute=ray.data.ActorPoolStrategy(size=1))
    for row in analysed.take_all():
        print(row["cleaned"], "|", row["acts"])
