"""The methods of `Workspace` that link, collect and export."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, cast

import pandas as pd

from artlineage.files import File, resolved
from artlineage.frames import frame
from artlineage.model.errors import ArtlineageError
from artlineage.store import Store

if TYPE_CHECKING:
    from artlineage.workspace import Workspace


class Linking:
    _store: Store

    def link(
        self,
        authority: File | None = None,
        aliases: File | None = None,
        *,
        artists: File | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        getty: bool = True,
        contact: str | None = None,
        refresh: bool = False,
    ) -> pd.DataFrame:
        """Link artists and styles to Wikidata and Getty, which sends their names there, or offline to a table.

        Returns a row for each artist and style. With `artists`, links the rows of that file and stores nothing.
        """
        from artlineage import authorities
        from artlineage.link.linker import STATE_COLUMNS

        def run(questions: authorities.Questions) -> pd.DataFrame:
            if artists:
                return frame(authorities.link_table(resolved(artists), questions, encoding), STATE_COLUMNS)
            return frame(authorities.link_workspace(self._store, questions), STATE_COLUMNS)

        if authority is not None:
            variants = resolved(aliases) if aliases else None
            return run(authorities.table_questions(resolved(authority), variants, columns or {}, encoding))
        if aliases or columns:
            raise ArtlineageError("--aliases and --column describe the table given with --authority.")
        with authorities.wikimedia_client(self._store.downloads, contact, refresh) as client:
            return run(authorities.service_questions(client, getty))

    def links(self) -> pd.DataFrame:
        """Each artist and style with its identifiers, as `link` left them. Asks nobody."""
        from artlineage.authorities import stored_linkers
        from artlineage.link.linker import STATE_COLUMNS

        return frame((row for each in stored_linkers(self._store).values() for row in each.states()), STATE_COLUMNS)

    def link_doubts(self) -> pd.DataFrame:
        """The links that are left to the user: a row for each candidate, the likeliest first."""
        from artlineage.authorities import stored_linkers
        from artlineage.link.linker import DOUBT_COLUMNS

        return frame((row for each in stored_linkers(self._store).values() for row in each.doubts()), DOUBT_COLUMNS)

    def settle_link(
        self, id: str, candidate: str | None, kind: str = "artist", *, authority: str | None = None
    ) -> pd.DataFrame:
        """Choose a candidate, or any Wikidata or Getty id, for an artist or style. The choice stays.

        None says "none of these" to the open doubts; with `authority`, it undoes the link made there.
        """
        from artlineage.authorities import decide
        from artlineage.link.linker import STATE_COLUMNS

        rows = decide(self._store, kind, id, lambda linker, subject: linker.settle(subject, candidate, authority))
        return frame(rows, STATE_COLUMNS)

    def reopen_link(self, id: str, kind: str = "artist") -> pd.DataFrame:
        """Take back what was settled for an artist or style."""
        from artlineage.authorities import decide
        from artlineage.link.linker import STATE_COLUMNS, Linker

        return frame(decide(self._store, kind, id, Linker.reopen), STATE_COLUMNS)

    def collect(
        self,
        out: File,
        artists: str | Sequence[str] = (),
        *,
        artists_file: File | None = None,
        movement: str | None = None,
        saleh: bool = False,
        iiif: str | Sequence[str] = (),
        works: int = 30,
        most_artists: int = 50,
        limit: int | None = None,
        every_canvas: bool = False,
        any_licence: bool = False,
        contact: str | None = None,
        refresh: bool = False,
    ) -> pd.DataFrame:
        """Fetch paintings into a folder that `ingest` reads, from Wikidata and Commons or from IIIF. Needs no database.

        Returns one row of counts and files, with `attrs["notes"]`. Running it again resumes, or adds to the folder.
        """
        from artlineage.collecting import Order, collect
        from artlineage.ingest.notes import Notes

        names, addresses = ([each] if isinstance(each, str) else list(each) for each in (artists, iiif))
        listed, notes = resolved(artists_file) if artists_file else None, Notes()
        order = Order(names, listed, movement, saleh, addresses, works, most_artists, limit, every_canvas, any_licence)
        result = frame([collect(resolved(out), order, notes, contact, refresh)])
        result.attrs["notes"] = notes.entries
        return result

    def export(
        self,
        out: File,
        format: str | None = None,
        *,
        base: str | None = None,
        top: int | None = None,
        positions: bool = True,
        force: bool = False,
    ) -> pd.DataFrame:
        """Write the graph as turtle, linked-art, graphml, csv or parquet. Returns a row for each file.

        `base` begins the addresses of linked data. `top` keeps so many suggestions for each artist.
        """
        from artlineage.exporting import export

        locate = cast("Workspace", self).positions if positions else None
        return frame(export(self._store, locate, resolved(out), format, base, top, force))
