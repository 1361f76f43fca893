import os
import resource
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import numpy as np
import psutil
import pytest

from artlineage import ArtlineageError, Workspace
from support import COMMAND, Museum, cli, rows, save_picture, snapshot, value

METHODS = "MATCH ()-[r:INFLUENCED_BY]->() RETURN DISTINCT r.method"


def start(*arguments):
    return subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


def wait_for(process, words):
    assert any(words in line for line in process.stderr), f"the command ended without saying '{words}'"


def enlarge(museum, artists=120):
    rng = np.random.default_rng(1)
    for number in range(3 * artists):
        museum.add(f"n{number}", f"Painter No{number // 3}", rng.normal(size=16))


def test_killing_the_command_while_it_writes_leaves_the_old_graph(ingested, museum):
    before = snapshot(ingested)
    enlarge(museum)
    with start(*museum.arguments(), "--method", "paper") as process:
        wait_for(process, "Ranking")  # By now the paintings are written, and not committed.
        process.kill()
    assert snapshot(ingested) == before
    assert museum.into(ingested)["paintings"] == 380


def test_killing_the_command_while_it_embeds_loses_no_finished_batch(workspace, tmp_path):
    for seed in range(160):
        save_picture(tmp_path / "scans" / "AB"[seed % 2] / f"{seed}.jpg", seed)

    def done():
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"file:{workspace.path}/cache.sqlite?mode=ro", uri=True)) as db,
        ):
            return db.execute("SELECT count(*) FROM vectors").fetchone()[0]

    with start("ingest", tmp_path / "scans") as process:
        while not done() and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    result = workspace.ingest(tmp_path / "scans").iloc[0]
    assert result["paintings"] == 160
    assert result["embedded"] <= 160 - 16


def test_killing_the_command_during_the_first_start_and_then_the_server(local, museum):
    with start("-w", local.path, "db", "start") as process:
        while not (local.path / "neo4j" / "console.log").exists() and process.poll() is None:
            time.sleep(0.02)
        time.sleep(0.5)
        process.kill()
    museum.into(local)
    before, server = snapshot(local), psutil.Process(int(local.db.status()["pid"][0]))
    enlarge(museum)
    with start("-w", local.path, *museum.arguments()) as process:
        wait_for(process, "Ranking")
        server.kill()
        assert process.stderr.read().splitlines()[-1].startswith("Error: Neo4j at")
    assert process.returncode == 1
    assert snapshot(local) == before
    assert museum.into(local)["paintings"] == 380


def test_a_disk_that_takes_no_more_changes_nothing(ingested, museum):
    before = snapshot(ingested)
    enlarge(museum, 400)
    full = cli(
        *museum.arguments(), ok=False, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60_000,) * 2)
    )
    assert full.stderr.splitlines()[-1].startswith("Error: a file could not be read or written")
    assert snapshot(ingested) == before
    assert museum.into(ingested, top=1)["paintings"] == 1220


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
def test_a_server_whose_disk_fills_during_a_commit_recovers(local, museum):
    museum.into(local)
    before, server = snapshot(local), psutil.Process(int(local.db.status()["pid"][0]))
    log = next((local.path / "neo4j" / "data" / "transactions" / "neo4j").glob("neostore.transaction.db.*"))
    server.rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + 700_000, psutil.RLIM_INFINITY))
    enlarge(museum)
    with pytest.raises(ArtlineageError, match="If its disk is full"):
        museum.into(local)
    assert not local.db.status()["running"][0]
    with log.open("ab") as torn:  # What a second attempt to flush leaves, once there is room again.
        torn.write(log.read_bytes()[-100_000:])
    assert snapshot(local) == before
    assert museum.into(local)["paintings"] == 380


@pytest.mark.parametrize("one_workspace", [True, False])
def test_two_ingests_at_once_both_land(workspace, museum, tmp_path, one_workspace):
    other = Museum(tmp_path / "other")
    other.vectors = {name: vector + 0.1 for name, vector in other.vectors.items()}
    second = workspace.path if one_workspace else tmp_path / "second"
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda job: cli("-w", job[0], *job[1].arguments()), [(workspace.path, museum), (second, other)]))
    assert rows(workspace, "MATCH (a:Artist) RETURN a.works, count(*)") == [(8, 5)]
    assert value(workspace, "MATCH ()-[r:INFLUENCED_BY]->() RETURN min(r.support)") == 8


def test_a_users_write_during_an_ingest_waits_its_turn(ingested, museum):
    enlarge(museum)
    museum.lives["Eva Ek"] = (1841, 1910)
    with start(*museum.arguments()) as process:
        wait_for(process, "Ranking")
        ingested.query("MATCH (a:Artist) SET a.note = 'seen'", write=True)
        assert process.wait() == 0
    assert value(ingested, "MATCH (a:Artist {note: 'seen'}) RETURN count(a)") == 125


def test_a_reader_never_sees_two_methods_mixed(workspace, museum):
    enlarge(museum)
    museum.into(workspace)
    seen, finished = set(), threading.Event()

    def read():
        while not finished.is_set():
            seen.add(tuple(rows(Workspace(), METHODS)))

    with ThreadPoolExecutor() as pool:
        reader = pool.submit(read)
        try:
            for method in ("paper", "visual", "paper"):
                workspace.rank(method)
        finally:
            finished.set()
        reader.result()
    assert seen == {(("visual",),), (("paper",),)}


def test_failures_are_one_line(ingested, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        dead = f"bolt://127.0.0.1:{unused.getsockname()[1]}"
    scans = save_picture(tmp_path / "scans" / "Ann" / "1.jpg", 1).parents[1]
    for arguments, environment, message in [
        (["query", "artists"], {"NEO4J_PASSWORD": "not-this-one"}, "refused the password for 'neo4j'"),
        (["influences", "Ek"], {"NEO4J_URI": dead}, "is not answering"),
        (["rank"], {"NEO4J_URI": "localhost"}, "Cannot use Neo4j at localhost"),
        (["rank"], {"NEO4J_URI": "bolt://neo4j:not-this-one@127.0.0.1"}, "must not hold a user or password"),
        (["evaluate"], {"NEO4J_DATABASE": "absent"}, "absent"),
        (["evaluate"], {"NEO4J_URI": ""}, "There is no collection"),
        (["ingest", tmp_path / "nothing.csv"], {}, "nothing.csv does not exist"),
        (
            ["embed", scans, tmp_path / "v.npz"],
            {"HF_HOME": tmp_path, "HF_HUB_CACHE": tmp_path, "HF_HUB_OFFLINE": 1},
            "Cannot load ViT",
        ),
    ]:
        failed = cli(*arguments, env=environment, ok=False)
        (line,) = [line for line in failed.stderr.splitlines() if not line.startswith("Loading")]
        assert line.startswith("Error: ")
        assert message in line
        assert failed.stdout == ""
        assert "not-this-one" not in line
        assert os.environ["NEO4J_PASSWORD"] not in line
