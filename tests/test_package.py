"""The wheel, the layout, and the main job on real paintings from a wheel outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from support import ROOT, cli, rows, snapshot, value

MAY_IMPORT = {
    "model": set(),
    "queries": set(),
    "ingest": {"model"},
    "graph": {"model", "queries"},
    "link": {"model", "ingest", "graph"},
    "web": {"model", "graph"},
}


def files_of(folder):
    return [path for path in (ROOT / folder).rglob("*") if path.is_file() and "__pycache__" not in path.parts]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    for folder in ("app", *MAY_IMPORT):
        shutil.copytree(ROOT / folder, source / folder)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True, capture_output=True
    )
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(target)
    return target


def test_the_wheel_holds_every_file(installed):
    expected = {path.relative_to(ROOT / "app") for path in files_of("app")}
    expected |= {path.relative_to(ROOT) for folder in MAY_IMPORT for path in files_of(folder)}
    assert {path.relative_to(installed / "artlineage") for path in files_of(installed / "artlineage")} == expected


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_data_flows_one_way(folder):
    source = "".join(path.read_text("utf-8") for path in files_of(folder) if path.suffix == ".py")
    assert set(re.findall(r"(?:from|import) artlineage\.?(\w*)", source)) <= {folder, *MAY_IMPORT[folder]}


def test_compose_keeps_to_loopback_and_has_no_default_password():
    services = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text("utf-8"))["services"]
    assert [port.rsplit(":", 2)[0] for each in services.values() for port in each.get("ports", [])] == ["127.0.0.1"] * 2
    assert "${NEO4J_PASSWORD:?" in services["neo4j"]["environment"]["NEO4J_AUTH"]


def test_the_papers_method_on_real_paintings(installed, shared, workspace):
    def run(command):
        done = cli(*command.split(), "--json", env={"PYTHONPATH": installed}, cwd=shared / "paintings")
        return json.loads(done.stdout)

    ingest = "ingest saleh-paintings.csv --artists saleh-artists.csv --influences saleh-influences.csv --method paper"
    run(ingest)
    counts = "RETURN COUNT { (:Artist) }, COUNT { (:Painting) }, COUNT { ()-[:KNOWN_INFLUENCED_BY]->() }"
    assert rows(workspace, counts) == [(57, 1314, 67)]
    anachronisms = "MATCH (a)-[:INFLUENCED_BY]->(b) WHERE coalesce(a.died, 2025) < b.born + 18 RETURN count(*)"
    assert value(workspace, anachronisms) == 0
    recall = {row["method"]: row["recall"] for row in run("evaluate -k 5")}
    assert recall == {
        "paper": pytest.approx(38.8, abs=3),
        "chance": pytest.approx(18.0, abs=0.1),
        "dates": pytest.approx(33.6, abs=0.1),
    }
    assert run("query recall")[0]["recall"] == pytest.approx(recall["paper"])
    before = snapshot(workspace)
    assert run(ingest)[0]["embedded"] == 0
    assert snapshot(workspace) == before

    named = run("evaluate --truth saleh -k 5")[0]
    assert (named["pairs"], named["unknown"], named["recall"]) == (67, 9, recall["paper"])
    assert workspace.evaluate("visual", k=5)["recall"][0] > recall["paper"] + 8
    assert workspace.evaluate("informed", k=5)["recall"][0] > recall["paper"] + 20
    tables = workspace.evaluate(tables=True).query("method == 'paper'").set_index(["features", "distance", "q"])
    assert len(tables) == 3 * 2 * 5
    assert tables["recall@5"]["clip", "euclidean", 50] == recall["paper"]


def test_a_folder_of_real_scans(shared, workspace):
    result = workspace.ingest(shared / "scans").iloc[0]
    assert (result["artists"], result["paintings"], result["skipped"], result["suggestions"]) == (2, 96, 0, 2)
