"""`--ray` on a real cluster of two nodes on loopback."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import numpy as np
import psutil
import pytest

from artlineage import Workspace
from support import COMMAND, cli, rows, save_picture


@pytest.fixture(scope="module")
def cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # Ray's switch for keeping to loopback.
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        from ray._private.node import Node
        from ray.cluster_utils import Cluster

        # That server asks cloud metadata addresses where it is running, even with its statistics off.
        patch.setattr(Node, "start_api_server", lambda *arguments, **options: None)
        node = {"num_cpus": 1, "num_gpus": 0, "object_store_memory": 200 * 1024**2}
        nodes = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
        try:
            nodes.second = nodes.add_node(**node)
            assert nodes.address.startswith("127.0.0.1:")
            yield nodes
        finally:
            nodes.shutdown()


def embedding_workers(node):
    raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
    with suppress(psutil.Error):
        return [each for each in raylet.children(recursive=True) if "ray::_run" in " ".join(each.cmdline())]
    return []


def cached(workspace):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{workspace}/cache.sqlite?mode=ro", uri=True)) as cache:
        return cache.execute("SELECT count(*) FROM vectors").fetchone()[0]
    return 0


@pytest.mark.parametrize("options", [["--method", "visual"], ["--method", "paper", "--distance", "manifold"]])
def test_ranking_gives_the_same_suggestions(cluster, ingested, options):
    suggestions = "MATCH (a)-[r:INFLUENCED_BY]->(b) RETURN a.id, b.id, properties(r) ORDER BY a.id, b.id"
    cli("rank", *options)
    here = rows(ingested, suggestions)
    ingested.rank("centroid")
    cli("rank", *options, "--ray", cluster.address)
    assert rows(ingested, suggestions) == here


def test_embedding_survives_the_loss_of_a_node_and_gives_the_same_vectors(cluster, tmp_path):
    count = 144
    for seed in range(count):
        save_picture(tmp_path / "scans" / "A" / f"{seed}.jpg", seed)
    (tmp_path / "scans" / "A" / "5b.jpg").write_text("<html>")
    command = [
        "-w",
        tmp_path / "w",
        "embed",
        tmp_path / "scans",
        tmp_path / "ray.npz",
        "--ray",
        cluster.address,
        "--json",
    ]
    with subprocess.Popen([*COMMAND, *command], stdout=subprocess.PIPE, text=True) as running:
        while not (cached(tmp_path / "w") and (busy := embedding_workers(cluster.second))):
            assert running.poll() is None, "it ended before the second node was seen at work"
            time.sleep(0.05)
        busy[0].kill()
        cluster.remove_node(cluster.second, allow_graceful=False)
        assert cached(tmp_path / "w") < count
        (result,) = json.loads(running.communicate(timeout=300)[0])
    assert (result["embedded"], result["skipped"]) == (count, 1)
    Workspace(tmp_path / "local").embed(tmp_path / "scans", tmp_path / "local.npz")
    there, here = np.load(tmp_path / "ray.npz"), np.load(tmp_path / "local.npz")
    assert there["image"].tolist() == here["image"].tolist()
    np.testing.assert_allclose(there["vector"], here["vector"], atol=1e-6)


def test_a_wrong_address_is_refused_at_once(ingested, site):
    site.shutdown()
    site.server_close()
    for address in (site.url.removeprefix("http://"), "head"):
        assert "No Ray cluster" in cli("rank", "--ray", address, ok=False, timeout=60).stderr
