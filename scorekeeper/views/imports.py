"""What an import understood and did."""

from collections.abc import Sequence

from scorekeeper.core.messages import listed
from scorekeeper.core.text import plural
from scorekeeper.exchange.report import Difference, Imported, Report, Verdict
from scorekeeper.views import partie_json, phrases
from scorekeeper.views.changes import newcomer_lines
from scorekeeper.views.layout import GAP, Lines, Piece, flow, prose, terms
from scorekeeper.views.standings import scores

_MOST_LISTED = 10


def report_lines(report: Report, width: int) -> Lines:
    lines = [line for note in report.notes for line in prose(note, width, rest=GAP)]
    lines += newcomer_lines(report.newcomers, width, mend="players merge")
    if report.known:
        lines += prose(
            f"Already known here: {listed(report.known)}. If the file means someone else by such "
            "a name, `discard` what it brought and import it with `--rename OLD=NEW`.",
            width,
            rest=GAP,
        )
    new, grown = report.having(Verdict.NEW), report.having(Verdict.GROWN)
    for each in new[:_MOST_LISTED]:
        now = each.standings
        about: list[Piece] = [
            now.date.isoformat(),
            plural(now.hands_played, "hand"),
            *scores(now),
            phrases.result(now),
        ]
        lines += flow(about, width, GAP, GAP, GAP * 2)
    if len(new) > _MOST_LISTED:
        lines += prose(f"and {len(new) - _MOST_LISTED} more", width, first=GAP)
    sentences = [_made(new, report.dry_run)] if new else []
    sentences += [
        f"{'Would add' if report.dry_run else 'Added'} "
        f"{plural(each.lines_added, 'line')} to partie {each.partie}."
        for each in grown
    ]
    sentences += [
        f"{'Would replace' if report.dry_run else 'Replaced'} partie {each.partie} with the "
        f"file's version. `undo --partie {each.partie}` takes that back."
        for each in report.having(Verdict.REPLACED)
    ]
    for difference in report.differing[:_MOST_LISTED]:
        lines += _difference_lines(difference, width)
    if differing := sorted(each.partie for each in report.differing):
        sentences.append(
            f"Skipped {plural(len(differing), 'partie')} that the file has otherwise: "
            f"{phrases.id_ranges(differing)}. --replace takes the file's version."
        )
    if skipped := sorted(set(report.skipped).difference(differing)):
        sentences.append(
            f"Skipped {plural(len(skipped), 'partie')} already there: "
            f"{phrases.id_ranges(skipped)}. "
            "--as-new imports them again."
        )
    if report.dry_run:
        sentences.append("This was a dry run: nothing was stored.")
    return lines + [line for sentence in sentences for line in prose(sentence, width, "bold")]


def report_json(report: Report) -> partie_json.Json:
    return {
        "dry_run": report.dry_run,
        "notes": report.notes,
        "newcomers": [newcomer.name for newcomer in report.newcomers],
        "known": report.known,
        "parties": [
            partie_json.status(each.partie, each.standings)
            | {"lines_added": each.lines_added, "import": each.verdict}
            for each in report.parties
        ],
        "skipped": report.skipped,
        "differing": sorted(each.partie for each in report.differing),
    }


def _difference_lines(difference: Difference, width: int) -> Lines:
    partie, label, here, there = difference
    if here and there and here.startswith("new "):
        here, there = _unshared(here, there), _unshared(there, here)
    where = f" at line {label}" if label else ""
    rows = [("Here", here or "nothing more"), ("In the file", there or "nothing more")]
    return prose(f"Partie {partie} first differs{where}:", width, "yellow") + terms(rows, width)


def _unshared(new: str, other: str) -> str:
    """A `new` line without the options that the other has too."""
    return " --".join(
        part for at, part in enumerate(new.split(" --")) if not at or part not in other.split(" --")
    )


def _made(new: Sequence[Imported], dry_run: bool) -> str:
    when = phrases.span([each.standings.date for each in new])
    hands = sum(each.standings.hands for each in new)
    what = f"{plural(len(new), 'partie')} with {plural(hands, 'hand')} ({when})"
    if dry_run:
        return f"Would import {what}."
    ids = phrases.id_ranges([each.partie for each in new if each.partie])
    label = "ID" if len(new) == 1 else "IDs"
    return f"Imported {what} as {label} {ids}. `discard {ids}` takes that back."
