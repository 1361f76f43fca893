"""The methods of `Workspace` that see and judge suggestions."""

from artlineage.store import Store


class Looking:
    _store: Store
