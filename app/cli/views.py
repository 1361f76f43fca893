"""How suggestions and evaluations are laid out for reading."""

import logging
from itertools import groupby

from artlineage.cli.output import Row, draw_table, harmless

log = logging.getLogger(__name__)

_PARTS = {
    "from_likeness": "likeness",
    "from_standing": "standing",
    "from_dates": "dates",
    "from_documented": "documented pairs",
    "from_names": "names",
}


def draw_influences(rows: list[Row]) -> None:
    if rows:
        print(
            harmless(
                "Who may have influenced {artist}? These are hypotheses, by the method '{method}'.".format(**rows[0])
            )
        )
    for row in rows:
        labels = {
            "documented": row["documented"],
            f"your verdict: {row['verdict']}": row["verdict"],
            f"thin: rests on {row['support']} work{'s' * (row['support'] != 1)}": row["thin"],
            "dates unknown": not row["time_checked"],
        }
        print(
            harmless(
                f"\n{row['rank']:2}. {row['influenced_by']}"
                + "".join(f"  [{text}]" for text, on in labels.items() if on)
            )
        )
        parts = ", ".join(f"{name} {row[column]:+.2f}" for column, name in _PARTS.items() if row[column])
        score = (
            f"distance {row['distance']:.3f}"
            if row["method"] in ("paper", "centroid")
            else f"score {row['score']:.2f} ({parts})"
        )
        print(f"    {score}; in the top five in {row['stability']:.0%} of resamplings")
        if row["note"]:
            print(harmless(f"    your note: {' '.join(str(row['note']).split())}"))
        for pair in row["pairs"]:
            print(harmless(f"    {_painting(pair['work'])}  ←  {_painting(pair['source'])}"))


def draw_evaluation(rows: list[Row]) -> None:
    methods = {name: list(own) for name, own in groupby(rows, lambda row: row["method"])}
    lines = [
        [f"recall@{same[0]['k']}", *(f"{row['recall']:.1f} ({row['low']:.1f}–{row['high']:.1f})" for row in same)]
        for same in zip(*methods.values(), strict=True)
    ]
    lines.append(["MRR", *("{mrr:.3f} ({mrr_low:.3f}–{mrr_high:.3f})".format(**own[0]) for own in methods.values())])
    draw_table(["", *methods], lines)
    log.info("Recall in percent of %d documented pairs, with 95%% intervals.", rows[0]["pairs"])


def _painting(painting: Row) -> str:
    name = " ".join((painting["title"] or painting["image"]).split())
    return f"{name} ({painting['date']})" if painting["date"] else name
