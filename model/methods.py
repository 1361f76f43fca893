"""From settings to the scorer that they describe."""

from collections.abc import Iterable

from artlineage.model.arrays import Floats
from artlineage.model.collection import Pair
from artlineage.model.informed import Informed, InformedWithoutImages
from artlineage.model.measures import CentroidDistance, PercentileDistance
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.scorers import ByDistance, Chance, Dates, ImageScorer, Scorer
from artlineage.model.settings import Settings
from artlineage.model.spaces import Euclidean, Manifold
from artlineage.model.visual import Visual


def scorer_for(
    settings: Settings, oeuvres: Oeuvres, pairs: Iterable[Pair] = (), name_vectors: Floats | None = None
) -> ImageScorer:
    """Only `informed` is handed the pairs and the names."""
    if settings.method in ("visual", "informed"):
        ours = Visual(oeuvres) if settings.method == "visual" else Informed(oeuvres, pairs, name_vectors)
        ours.sharpen(max(settings.top, Settings.top))
        return ours
    if settings.method == "centroid":
        return ByDistance(oeuvres, CentroidDistance(oeuvres.vectors, settings.distance))
    straight = PercentileDistance(Euclidean(oeuvres.vectors), settings.q, settings.symmetric)
    if settings.distance == "euclidean":
        return ByDistance(oeuvres, straight)
    geodesic = PercentileDistance(Manifold(oeuvres.vectors, settings.neighbours), settings.q, settings.symmetric)
    # A shortest-path search for every resampled set would take hours.
    return ByDistance(oeuvres, geodesic, resampling_measure=straight)


def baselines_for(method: str, oeuvres: Oeuvres, pairs: Iterable[Pair] = ()) -> dict[str, Scorer]:
    baselines: dict[str, Scorer] = {"chance": Chance(oeuvres), "dates": Dates(oeuvres)}
    if method == "informed":
        baselines["informed without images"] = InformedWithoutImages(oeuvres, pairs)
    return baselines
