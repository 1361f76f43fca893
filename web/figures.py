"""The papers' figures, each defined once for the explorer and the report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from artlineage.web.charts import confusion, recall
from artlineage.web.drawing import Choices, Drawn
from artlineage.web.maps import artist_map, painting_map
from artlineage.web.networks import lineage, network
from artlineage.web.operations import Catalog, Operations


@dataclass(frozen=True)
class Plate:
    title: str
    caption: str
    draw: Callable[[Operations, Catalog, Choices], Drawn]
    options: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each option, its values and their names. The first is the default."""

    def choices(self, given: Choices) -> dict[str, str]:
        return {
            option: given[option] if given.get(option) in values else next(iter(values))
            for option, values in self.options.items()
        }


PLATES = {
    "map": Plate(
        "Map of Artists",
        "Artists who paint alike lie close together: an Isomap of the distances between their sets of works, after "
        "Saleh et al. Colour is the artist's most frequent style.",
        artist_map,
    ),
    "paintings": Plate(
        "Map of paintings",
        "Each point is a painting, placed by t-SNE, after Zhu et al. Neighbours look alike; the distances between "
        "far clusters mean little.",
        painting_map,
        {
            "features": {"vectors": "Image vectors", "styles": "Style probabilities"},
            "dimensions": {"2": "2D", "3": "3D"},
            "colour": {"style": "Style", "year": "Year"},
        },
    ),
    "network": Plate(
        "Nearest artists",
        "Each artist is linked to the one whose average work is most alike, after Zhu et al. Size is the number of "
        "links, and colour the artist's most frequent style.",
        network,
    ),
    "lineage": Plate(
        "Lineage",
        "The links between nearest artists on a timeline, from the earlier to the later, after Zhu et al. An artist "
        "stands at the mean year of their dated works, else at mid-career. Crowded decades are drawn wider, and "
        "height has no meaning.",
        lineage,
    ),
    "recall": Plate(
        "Recall",
        "How many documented influences are among each artist's first k suggestions, with 95% intervals. The "
        "baselines see no pictures: 'chance' draws among those whom the dates allow, and 'dates' prefers those born "
        "a generation earlier. Your verdicts never count as truth.",
        recall,
    ),
    "styles": Plate(
        "Style confusion",
        "How a classifier labels the paintings of artists whom it was not trained on, in percent of each row. "
        "Styles that it confuses look alike.",
        confusion,
    ),
}
