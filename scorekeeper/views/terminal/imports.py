"""Lays out what an import understood and did."""

from collections.abc import Iterator, Sequence

from scorekeeper.core.messages import Message, day, ngettext, tr
from scorekeeper.core.text import id_ranges
from scorekeeper.exchange.report import Difference, Imported, Report, Verdict
from scorekeeper.views.terminal.changes import newcomer_lines
from scorekeeper.views.terminal.layout import GAP, Lines, Piece, flow, prose, terms
from scorekeeper.views.terminal.standings import scores
from scorekeeper.views.wording import phrases

_MOST_LISTED = 10


def report_lines(report: Report, width: int) -> Lines:
    lines = [line for note in report.notes for line in prose(str(note), width, rest=GAP)]
    lines += newcomer_lines(report.newcomers, width)
    if report.known:
        known = tr("Already known here: {known:and}.", known=report.known)
        lines += prose(known, width, rest=GAP)
    new = report.having(Verdict.NEW)
    for now in (each.standings for each in new[:_MOST_LISTED]):
        about: list[Piece] = [day(now.date), phrases.hands(now.hands_played), *scores(now)]
        lines += flow([*about, phrases.result(now)], width, GAP, GAP, GAP * 2)
    if len(new) > _MOST_LISTED:
        lines += prose(tr("and {count} more", count=len(new) - _MOST_LISTED), width, first=GAP)
    for difference in report.differing[:_MOST_LISTED]:
        lines += _difference_lines(difference, width)
    return lines + [line for each in _sentences(report) for line in prose(each, width, "bold")]


def _sentences(report: Report) -> Iterator[str]:
    if new := report.having(Verdict.NEW):
        yield _made(new, report.dry_run)
    for each in report.having(Verdict.GROWN):
        lines = ngettext("{count} line", "{count} lines", each.lines_added)
        text = Message("Added {lines} to partie {number}.")
        if report.dry_run:
            text = Message("Would add {lines} to partie {number}.")
        yield text.format(lines=lines, number=each.partie)
    for each in report.having(Verdict.REPLACED):
        text = Message("Replaced partie {number} with the file's version.")
        if report.dry_run:
            text = Message("Would replace partie {number} with the file's version.")
        yield text.format(number=each.partie)
        yield tr("`undo --partie {number}` takes that back.", number=each.partie)
    if differing := sorted(each.partie for each in report.differing):
        yield tr(
            "Skipped {parties} that the file has otherwise: {ids}. "
            "--replace takes the file's version.",
            parties=phrases.parties(len(differing)),
            ids=id_ranges(differing),
        )
    if corrected := sorted(each.partie for each in report.differing if each.is_corrected_here):
        yield tr(
            "But --replace would also take back what was corrected here in partie {ids}. To keep "
            "that, import a file without it: `export ID` writes only the parties that it names.",
            ids=id_ranges(corrected),
        )
    if report.older:
        yield tr(
            "Skipped {parties} of which the file has an older version, with fewer lines: {ids}.",
            parties=phrases.parties(len(report.older)),
            ids=id_ranges(report.older),
        )
    if report.discarded:
        yield ngettext(
            "Skipped partie {ids}, which was discarded. `resume {first}` brings it back, and "
            "--as-new imports it afresh.",
            "Skipped parties {ids}, which were discarded. `resume {first}` brings one back, and "
            "--as-new imports them afresh.",
            len(report.discarded),
            ids=id_ranges(report.discarded),
            first=report.discarded[0],
        )
    if skipped := sorted(set(report.skipped).difference(differing, report.older, report.discarded)):
        yield tr(
            "Skipped {parties} already there: {ids}. --as-new imports them again.",
            parties=phrases.parties(len(skipped)),
            ids=id_ranges(skipped),
        )


def _difference_lines(difference: Difference, width: int) -> Lines:
    partie, label, here, there, _ = difference
    if here and there and here.startswith("new "):
        here, there = _unshared(here, there), _unshared(there, here)
    said = tr("Partie {number} first differs:", number=partie)
    if label:
        said = tr("Partie {number} first differs at line {label}:", number=partie, label=label)
    rows = [
        (tr("Here"), here or tr("nothing more")),
        (tr("In the file"), there or tr("nothing more")),
    ]
    return prose(said, width, "yellow") + terms(rows, width)


def _unshared(new: str, other: str) -> str:
    """Drop from a `new` line the options that the other line has too."""
    return " --".join(
        part for at, part in enumerate(new.split(" --")) if not at or part not in other.split(" --")
    )


def _made(new: Sequence[Imported], dry_run: bool) -> str:
    places = {
        "parties": phrases.parties(len(new)),
        "hands": phrases.hands(sum(each.standings.hands for each in new)),
        "when": phrases.span([each.standings.date for each in new]),
        "ids": id_ranges([each.partie for each in new if each.partie]),
    }
    if dry_run:
        return tr("Would import {parties} with {hands} ({when}).", **places)
    return ngettext(
        "Imported {parties} with {hands} ({when}) as ID {ids}. `discard {ids}` takes that back.",
        "Imported {parties} with {hands} ({when}) as IDs {ids}. `discard {ids}` takes that back.",
        len(new),
        **places,
    )
