"""These commands import and export files."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.files import parse_path
from scorekeeper.core.messages import tr
from scorekeeper.exchange.report import ImportOptions
from scorekeeper.review.figures import Filter
from scorekeeper.views import screen
from scorekeeper.views.json.files import report_json
from scorekeeper.views.terminal.doubts import dry_run_lines
from scorekeeper.views.terminal.imports import report_lines
from scorekeeper.views.wording import phrases

group = CommandGroup("Files")

_FORMATS = ("partie", "csv", "html")
_ENDINGS = {".partie": "partie", ".txt": "partie", ".csv": "csv", ".html": "html", ".htm": "html"}


@group.add("import club.partie", "import rummy.csv --split-by Date --dry-run", shares="yes json")
def import_(
    call: Call,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A partie file, CSV, text, xlsx or ods.")
    ],
    game: Annotated[
        str | None, o.game_option("--game", help="A sheet's game. Default: tally.")
    ] = None,
    rule: o.Rules = None,
    date: o.Date = None,
    players: Annotated[
        str | None, Option(metavar="A,B", help="The score columns, or their names.")
    ] = None,
    split_by: Annotated[
        str | None, Option(metavar="COLUMN", help="A new partie wherever this column changes.")
    ] = None,
    names: Annotated[
        str | None, Option(metavar="COLUMNS", help="Where the players' names are in the cells.")
    ] = None,
    points: Annotated[
        str | None, Option(metavar="COLUMNS", help="With --names: where their points are.")
    ] = None,
    each_row: Annotated[bool, Option("--each-row", help="Each row is a whole partie.")] = False,
    transpose: Annotated[
        bool, Option("--transpose", help="Players run down the side, and hands across.")
    ] = False,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="Such as windows-1252, macintosh or cp850.")
    ] = None,
    rename: Annotated[
        list[str] | None,
        Option(metavar="OLD=NEW", help="Read the file's OLD as NEW. May be repeated."),
    ] = None,
    cumulative: Annotated[bool, Option("--cumulative", help="Cells are running totals.")] = False,
    per_hand: Annotated[bool, Option("--per-hand", help="Cells are each hand's points.")] = False,
    day_first: Annotated[bool, Option("--day-first", help="3/4/24 is in April.")] = False,
    month_first: Annotated[bool, Option("--month-first", help="3/4/24 is in March.")] = False,
    worksheet: Annotated[
        str | None, Option(metavar="NAME", help="Which of a workbook's sheets.")
    ] = None,
    as_new: Annotated[
        bool, Option("--as-new", help="Even parties that are there already.")
    ] = False,
    replace: Annotated[
        bool, Option("--replace", help="Take the file's version of a partie that differs.")
    ] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Say what was understood; store nothing.")
    ] = False,
) -> None:
    """Bring in a partie file or a score sheet, all or nothing."""
    if (cumulative and per_hand) or (day_first and month_first):
        call.fail(
            tr("Give one of --cumulative and --per-hand, and one of --day-first and --month-first.")
        )
    if as_new and replace:
        call.fail(tr("Give --as-new or --replace, not both."))
    options = ImportOptions(
        game=game,
        rules=tuple(rule or ()),
        date=date,
        players=players,
        split_by=split_by,
        cumulative=cumulative if cumulative or per_hand else None,
        day_first=day_first if day_first or month_first else None,
        worksheet=worksheet,
        names=names,
        points=points,
        each_row=each_row,
        transpose=transpose,
        encoding=encoding,
        rename=tuple(rename or ()),
    )
    with screen.progress() as progress:
        report = call.open(warn=dry_run).import_file(
            file, options, as_new=as_new, replace=replace, dry_run=dry_run, progress=progress
        )
    view = partial(dry_run_lines if dry_run else report_lines, report)
    call.answer_change(report.doubts, lambda: report_json(report), view)


@group.add(
    "export --all -o club.partie",
    "export 1 -o sheet.csv",
    "export --since 2025-01-01 -o club.html",
    "export --season --since 2026-09 --best 8 -o season.html",
    shares="filters player partie",
)
def export(
    call: Call,
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="IDs or ranges. Default: the current partie."),
    ] = None,
    everything: Annotated[bool, Option("--all", help="Every partie.")] = False,
    night: Annotated[
        int | None,
        Option(
            metavar="ID", parser=o.parse_count, help="That night. Its page is its result sheet."
        ),
    ] = None,
    file_format: Annotated[
        str | None, Option("--format", metavar="FORMAT", help="partie, csv or html.")
    ] = None,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="Its ending sets the format.")
    ] = None,
    separator: o.Separator = None,
    season: Annotated[
        bool, Option("--season", help="Only the season's table, as a page for the notice board.")
    ] = False,
    best: o.Best = None,
    by: o.SeasonBy = None,
    force: o.Force = False,
) -> None:
    """Write parties as a partie file, CSV or a web page."""
    path = None if output in (None, "-") else parse_path(output or "")
    if season:
        is_a_page = (
            _format(file_format or (None if path and path.suffix else "html"), path) == "html"
        )
        if ids or separator or not is_a_page or (night, call.id()) != (None, None):
            call.fail(tr("--season writes a web page of a period. `season --csv` gives CSV."))
        _export_season(call, best, by, path, force=force)
        return
    if (best, by) != (None, None):
        call.fail(tr("--best and --by go with --season."))
    is_implied = separator is not None and file_format is None and not (path and path.suffix)
    file_format = "csv" if is_implied else _format(file_format, path)
    if separator is not None and file_format != "csv":
        raise UnreadableError(
            "--separator is for CSV.", "Give --format csv, or a name ending in .csv."
        )
    ranges = o.parse_ranges([*(ids or ()), *([] if call.id() is None else [str(call.id())])])
    if ranges and everything:
        call.fail(tr("Give IDs or --all, not both."))
    only = call.only._replace(
        ids=tuple(ranges), night=night, others=tuple(call.given["player"] or ())
    )
    if only == Filter() and not everything:
        only = Filter(ids=[call.book.partie(call.which()).id])
    if file_format == "html":
        from scorekeeper.web.page import export_page  # Jinja2 is slow to load.

        written = export_page(call.book, only)
    else:
        written = call.book.export(only, file_format, "," if separator is None else separator)
    if path is None:
        screen.write_utf8(written.chunks)
        written.check_is_whole()
    else:
        written.save(path, force=force)
        screen.say(
            tr("Wrote {parties} to {path}.", parties=phrases.parties(written.parties), path=path)
        )


def _export_season(
    call: Call, best: int | None, by: str | None, path: Path | None, *, force: bool
) -> None:
    from scorekeeper.web.page import export_season  # Jinja2 is slow to load.

    written = export_season(call.book, call.only_one, best, by)
    if path is None:
        screen.write_utf8(written.chunks)
    else:
        written.save(path, force=force)
        screen.say(tr("Wrote the season to {path}.", path=path))


def _format(given: str | None, path: Path | None) -> str:
    if given is not None:
        if given.lower() not in _FORMATS:
            raise UnreadableError(
                "--format is {formats:or}, not {given:q}.", formats=_FORMATS, given=given
            )
        return given.lower()
    if path and path.suffix and path.suffix.lower() not in _ENDINGS:
        raise UnreadableError(
            "{suffix:q} is no format.",
            "Use {endings:or}, or give --format.",
            suffix=path.suffix,
            endings=_ENDINGS,
        )
    return _ENDINGS.get(path.suffix.lower() if path else "", "partie")
