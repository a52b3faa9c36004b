"""These use cases import and export files."""

import os
from functools import partial

from scorekeeper.core.csv import parse_separator
from scorekeeper.core.errors import GameError, UnreadableError
from scorekeeper.core.files import parse_path
from scorekeeper.exchange import csv_file, partie_file
from scorekeeper.exchange.report import ImportOptions, Progress, Report, unreported
from scorekeeper.review.figures import Filter
from scorekeeper.review.history import sheets
from scorekeeper.review.nights import complete_nights
from scorekeeper.review.scope import resolve_filter
from scorekeeper.scorebook.base import ScorebookBase
from scorekeeper.scorebook.reviewing import EVERYTHING, at_least_one
from scorekeeper.scorebook.values import Export
from scorekeeper.store.games import catalogue

_AS_IT_COMES = ImportOptions()


class Files(ScorebookBase):
    """The part of the scorebook that imports and exports."""

    def import_file(
        self,
        file: str | os.PathLike[str],
        options: ImportOptions = _AS_IT_COMES,
        *,
        as_new: bool = False,
        replace: bool = False,
        dry_run: bool = False,
        progress: Progress = unreported,
    ) -> Report:
        """Import a partie file or a score sheet, all or nothing."""
        # Loaded late, since no other command should wait for the readers.
        from scorekeeper.exchange.doubts import in_a_new_database
        from scorekeeper.exchange.importing import drafts_to_import, import_drafts, read_file

        with self._database.reading() as session:
            games = catalogue(session, with_played=True)
        reading = read_file(parse_path(file), options, games, progress)
        drafts = drafts_to_import(reading, as_new=as_new, replace=replace)
        run = partial(
            import_drafts, drafts=drafts, as_new=as_new, replace=replace, progress=progress
        )
        if dry_run:
            with self._database.reading() as session:
                return run(session, self.path, reading, may_store=lambda doubts: False)
        with self._creating(in_a_new_database(reading, drafts)) as (session, lost):
            report = run(
                session,
                self.path,
                reading,
                may_store=lambda doubts: not self._answers.open_doubts([*lost, *doubts]),
            )
            report = report._replace(doubts=[*lost, *report.doubts])
            self._settle(report.doubts, report)
            return report

    def export(
        self, only: Filter = EVERYTHING, form: str = "partie", separator: str = ","
    ) -> Export:
        """Write the chosen parties as a `partie` file or as `csv`."""
        if form not in ("partie", "csv"):
            raise UnreadableError("The format is partie or csv, not {form:q}.", form=form)
        separator, left_out = parse_separator(separator), dict[int, GameError]()
        with self._database.reading() as session:
            count, parties = sheets(session, scope := resolve_filter(session, only), left_out)
            nights = complete_nights(session, scope) if form == "partie" else {}
        parties = at_least_one(parties, left_out)
        if form == "partie":
            chunks = partie_file.write_parties(parties, self.games(), nights)
        elif count == 1:
            chunks = csv_file.write_sheet(next(parties), separator)
        else:
            chunks = csv_file.write_rows(parties, separator)
        return Export(count, chunks, self.path, left_out)
