"""The matcher's accuracy and time: MoMA's artists, without their identifiers, linked to the National Gallery of Art's.

    python benchmarks/linking.py ../shared/authority

A link is right if both museums give the same Wikidata id. A link to a row without one cannot be judged, and is counted
apart. The matcher's rules were written with the development half in view, and never the other.
"""

import io
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

import pandas as pd

from artlineage.ingest.names import name_key


def read(source: Path | io.StringIO) -> pd.DataFrame:
    return pd.read_csv(source, dtype=str, keep_default_na=False)


def run_link(folder: Path, artists: pd.DataFrame) -> tuple[pd.DataFrame, float]:
    with tempfile.TemporaryDirectory() as scratch:
        artists.drop(columns=["Wiki QID", "ULAN"]).to_csv(file := Path(scratch, "artists.csv"), index=False)
        files = ["--authority", folder / "nga-constituents.csv", "--aliases", folder / "nga-altnames.csv"]
        command = [sys.executable, "-m", "artlineage", "-w", scratch, "link", *files, "--artists", file, "--csv"]
        start = time.perf_counter()
        printed = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
        return read(io.StringIO(printed)), time.perf_counter() - start


def by_name_and_birth(artists: pd.DataFrame, authority: pd.DataFrame) -> pd.DataFrame:
    keys = zip(authority["forwarddisplayname"].map(name_key), authority["beginyear"], strict=True)
    rows = dict(zip(keys, authority[["constituentid", "wikidataid"]].to_numpy().tolist(), strict=True))
    asked = zip(artists["DisplayName"].map(name_key), artists["BeginDate"], strict=True)
    found = pd.DataFrame([rows.get(key, ["", ""]) for key in asked], columns=["record", "wikidata"])
    return found.assign(id=artists["ConstituentID"], status="")


def figures(links: pd.DataFrame, held: set[str]) -> dict[str, float]:
    judged, in_both = links[links["wikidata"] != ""], int(links["Wiki QID"].isin(held).sum())
    right = int((judged["wikidata"] == judged["Wiki QID"]).sum())
    return {
        "artists": len(links),
        "in both": in_both,
        "right": right,
        "wrong": len(judged) - right,
        "unjudged": int((links["record"] != "").sum()) - len(judged),
        "doubtful": int((links["status"] == "doubtful").sum()),
        "recall %": round(100 * right / in_both, 1),
        "precision %": round(100 * right / len(judged), 1),
    }


def main(folder: Path) -> None:
    artists, authority = read(folder / "moma-artists.csv"), read(folder / "nga-constituents.csv")
    linked, seconds = run_link(folder, artists)
    rows = []
    for method, found in (("link", linked), ("name and birth year", by_name_and_birth(artists, authority))):
        links = found.merge(artists, left_on="id", right_on="ConstituentID", validate="1:1")
        held_out = links["id"].map(lambda id: zlib.crc32(id.encode()) % 2 == 1)
        for part, chosen in (("held out", links[held_out]), ("development", links[~held_out]), ("all", links)):
            rows.append({"method": method, "half": part, **figures(chosen, set(authority["wikidataid"]))})
    print(pd.DataFrame(rows).to_string(index=False))
    print(f"\nThe whole command took {seconds:.1f} s.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
