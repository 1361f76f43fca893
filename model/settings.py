"""The options of a ranking."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from artlineage.model.errors import ArtlineageError

METHODS = ("visual", "informed", "paper", "centroid")
FEATURES = ("clip", "gist", "hog")
LINKS: dict[str, dict[str, Any]] = {
    "minimum": {"q": 0, "symmetric": False},
    "central": {"q": 50, "symmetric": False},
    "maximum": {"q": 100, "symmetric": False},
    "hausdorff": {"q": 100, "symmetric": True},
}
_DISTANCES = {"paper": ("euclidean", "manifold"), "centroid": ("cosine", "euclidean")}
_EVERY_METHOD = ("method", "top", "keep_duplicates", "skip_flagged")
_OWN_OPTIONS = {
    "visual": ("features",),
    "informed": (),
    "paper": ("features", "distance", "q", "symmetric", "neighbours"),
    "centroid": ("features", "distance"),
}


@dataclass(frozen=True)
class Settings:
    method: str = "visual"
    top: int = 25
    keep_duplicates: bool = False
    skip_flagged: bool = False
    features: str = "clip"
    distance: str = "euclidean"
    q: float = 50
    symmetric: bool = False
    neighbours: int = 10

    def changed(self, **options: Any) -> "Settings":
        """Apply the options that are not None. Naming a method returns its own options to their defaults."""
        given = {name: value for name, value in options.items() if value is not None}
        method = _one_of("method", given.get("method", self.method), METHODS)
        allowed = (*_EVERY_METHOD, *_OWN_OPTIONS[method], *(["link"] if method == "paper" else []))
        if foreign := [name for name in given if name not in allowed]:
            raise ArtlineageError(f"The method '{method}' has no option '{foreign[0]}'.")
        if "link" in given:
            if "q" in given:
                raise ArtlineageError("A link is a name for a value of q: give one or the other.")
            given = LINKS[_one_of("link", given.pop("link"), tuple(LINKS))] | given
        base = self
        if "method" in given:
            base = Settings(**{name: getattr(self, name) for name in _EVERY_METHOD})
            base = replace(base, distance=_DISTANCES.get(method, ["euclidean"])[0])
        settings = replace(base, **given)
        _one_of("features", settings.features, FEATURES)
        _one_of("distance", settings.distance, _DISTANCES.get(method, ("euclidean",)))
        if not 0 <= settings.q <= 100:
            raise ArtlineageError("q is a percentile, from 0 to 100.")
        if settings.top < 1 or settings.neighbours < 1:
            raise ArtlineageError("top and neighbours must be at least 1.")
        return replace(settings, q=int(settings.q)) if settings.q == int(settings.q) else settings

    def most_suggestions(self, artists: int) -> int:
        return artists * min(self.top, artists - 1)

    def in_effect(self) -> dict[str, Any]:
        """Only the options that the method reads."""
        return {
            name: value for name, value in asdict(self).items() if name in _EVERY_METHOD + _OWN_OPTIONS[self.method]
        }


def _one_of(option: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise ArtlineageError(f"'{value}' is not a {option} here. Choose from: {', '.join(choices)}.")
    return value
