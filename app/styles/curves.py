"""A network's training curves, as a table and as a page."""

from pathlib import Path

import pandas as pd
import plotly.express as px

from artlineage.model.arrays import Floats
from artlineage.model.styles.training import CURVES


def write_curves(curves: Floats, classifier: Path) -> Path:
    table = pd.DataFrame(curves, pd.RangeIndex(1, len(curves) + 1, name="epoch"), list(CURVES))
    table.round(4).to_csv(classifier.with_suffix(".csv"))
    points = table.reset_index().melt("epoch")
    points[["paintings", "measure"]] = points["variable"].str.split("_", expand=True)
    figure = px.line(points, "epoch", "value", color="paintings", facet_row="measure", markers=True)
    figure.update_layout(template="simple_white").update_yaxes(matches=None, title=None)
    figure.write_html(classifier.with_suffix(".html"), config={"displaylogo": False})
    return classifier.with_suffix(".html")
