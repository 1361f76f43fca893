"""The methods of `Workspace` that link, collect and export."""

from artlineage.store import Store


class Linking:
    _store: Store
