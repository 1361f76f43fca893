import csv
import io
import json
import re
import shlex

from typer.main import get_command

from artlineage.cli.main import app
from support import ROOT, cli, value


def test_every_command_and_option_is_in_the_reference():
    sections = re.split(r"^#+ `(artlineage.*)`$", (ROOT / "docs" / "commands.md").read_text("utf-8"), flags=re.M)
    reference = dict(zip(sections[1::2], sections[2::2], strict=True))

    def check(group, prefix):
        for name, command in group.commands.items():
            options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
            assert [option for option in options if option not in reference[f"{prefix} {name}"]] == []
            if hasattr(command, "commands"):
                check(command, f"{prefix} {name}")

    check(get_command(app), "artlineage")


def test_json_and_csv_hold_the_same_rows(ingested):
    listed = json.loads(cli("influences", "van", "dam", "--json").stdout)
    table = list(csv.DictReader(io.StringIO(cli("influences", "dam", "--csv").stdout)))
    assert [row["id"] for row in table] == [row["id"] for row in listed] == ingested.influences("dam")["id"].tolist()
    assert json.loads(table[0]["pairs"]) == listed[0]["pairs"]
    assert (listed[0]["rank"], listed[0]["verdict"], table[0]["verdict"]) == (1, None, "")


def test_suggestions_are_worded_as_hypotheses_and_evaluations_show_baselines(ingested):
    shown = cli("influences", "cruz", "--top", 1, "--where", "medium=pastel").stdout
    assert "These are hypotheses" in shown
    assert "1. Bruno Böhm  [documented]  [thin: rests on 1 work]" in shown
    assert "Work c3 (1910)  ←  Work b3 (1870)" in shown
    assert re.search(
        r"paper +chance +dates.*recall@1 +100\.0 \(", cli("evaluate", "-k", "1,2", "--method", "paper").stdout, re.S
    )


def test_values_and_parameters_keep_their_types(ingested):
    cypher = """UNWIND [1, null] AS n MATCH (a:Artist {id: 'eva-ek'})
        RETURN n, $year + 1 AS year, $id AS id, 0.0 / 0.0 AS nan, date('2020-01-02') AS day, a"""
    first, second = json.loads(cli("query", cypher, "-p", "year=1890", "-p", "id=12e4", "--json").stdout)
    assert "artlineageKey" not in first.pop("a")
    assert repr(first) == "{'n': 1, 'year': 1891, 'id': '12e4', 'nan': None, 'day': '2020-01-02'}"
    assert second["n"] is None


def test_text_is_inert_in_terminals_and_spreadsheets(ingested):
    arguments = ["query", "RETURN $a AS a, $b AS b, -5 AS c", "-p", "a==1+1", "-p", "b=[red]x[/b]\x1b[2J"]
    assert "[red]x[/b]\\x1b[2J" in cli(*arguments).stdout
    assert cli(*arguments, "--csv").stdout.splitlines()[1] == "'=1+1,[red]x[/b]\\x1b[2J,-5"


def test_query_writes_only_when_told_to(ingested):
    cli("query", "CREATE (:Note)", ok=False)
    assert "nodes created: 1" in cli("query", "CREATE (:Note)", "--write").stderr
    assert value(ingested, "MATCH (n:Note) RETURN count(n)") == 1


def test_quick_commands_load_no_heavy_library(ingested):
    for arguments in (["--help"], ["influences", "Ek"], ["query", "recall"]):
        imported = re.findall(r"\| +([\w.]+)$", cli(*arguments, env={"PYTHONPROFILEIMPORTTIME": 1}).stderr, re.M)
        assert "typer" in imported
        assert not {"torch", "scipy", *(["pandas", "neo4j"] if arguments == ["--help"] else [])} & set(imported)


def test_the_demo_recovers_its_planted_influences_and_its_advice_works(ingested, local):
    """`ingested` is the user's own collection, named by the environment."""
    shown = cli("demo", "--workspace", local.path).stdout
    assert re.findall(r"\(invented\) +(\d+)$", shown, re.M) == ["1"] * 5
    assert value(ingested, "MATCH (a:Artist) RETURN count(a)") == 5
    assert "Harbour" in local.similar("sailing boats at sea")["title"][0]
    advice = [shlex.split(arguments) for arguments in re.findall(r"artlineage (-w .*)", shown)]
    answers = [
        cli(*command, env={"NEO4J_URI": "", "BROWSER": "true"}).stdout
        for command in advice
        if not {"similar", "explore"} & set(command)
    ]
    assert "1. Mountain Atelier (invented)" in answers[0]
    assert "/browser/" in answers[2]
    assert not local.db.status()["running"][0]
    assert "is in use" in cli("demo", "-w", ingested.path, ok=False).stderr
