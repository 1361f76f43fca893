"""Whether a catalog says that an object is something other than a picture."""

import re
from collections.abc import Iterable

from artlineage.ingest.columns import plain

_PICTURE = re.compile(
    r"paint|draw|print|picture|water ?colou?r|gouache|pastel|sketch|study|etching|engraving|woodcut|lithograph|photo"
    r"|fresco|mural|icon\b|altarpiece|[dt]r?iptych|illuminat|illustrat|collage|poster|scroll|graphic|paper|canvas"
    r"|^miniature|portrait(?! bust)|landscape|still.life|genre|religious|mytholog|histor|interior|abstract|fraktur"
    r"|\boil\b(?! (?:lamp|cruet|jar|flask))|tempera|acrylic|schilderij|gemälde|peinture|dipinto|pintura",
    re.IGNORECASE,
)
_OBJECT = re.compile(
    r"\b(?:coin|medal|medallion|\w*chair|table|furniture|sculpture|statue(?:tte)?|bust|vase|bowl|bottle|cup|jar|dish"
    r"|ceramic|porcelain|glass(?:ware)?|metalwork|jewel\w*|textile|costume|clock|lamp|architecture|installation|video"
    r"|weapon|armou?r|instrument)s?\b",
    re.IGNORECASE,
)
_PAINT = re.compile(r"\b(?:oil|tempera|acrylic|watercolou?r|gouache|pastel|ink)\b.* on (?:canvas|panel|paper)", re.I)


class ObjectTypes:
    def __init__(self, column: str | None, values: Iterable[str]) -> None:
        # Objects have too many names to list. So once a column is seen to name objects in words that we know,
        # whatever is not called a picture is an object. A bare "type" may hold anything, and is not trusted so far.
        self.lists_objects = plain(column or "type") != "type" and any(map(_OBJECT.search, set(values)))

    def is_picture(self, object_type: str | None, medium: str | None) -> bool:
        if not object_type or _PICTURE.search(object_type):
            return True
        return not _OBJECT.search(object_type) and (not self.lists_objects or bool(_PAINT.search(medium or "")))
