"""What an import understood and did."""

from collections.abc import Sequence

from scorekeeper.exchange.importing import Imported, Report, Verdict
from scorekeeper.text import plural
from scorekeeper.views import as_json, phrases
from scorekeeper.views.changes import newcomer_lines
from scorekeeper.views.layout import GAP, Lines, Piece, flow, prose
from scorekeeper.views.standings import scores

_MOST_LISTED = 10


def report_lines(report: Report, width: int) -> Lines:
    lines = [line for note in report.notes for line in prose(note, width, rest=GAP)]
    lines += newcomer_lines(report.newcomers, width, mend="players merge")
    new, grown = report.having(Verdict.NEW), report.having(Verdict.GROWN)
    for each in new[:_MOST_LISTED]:
        now = each.standings
        about: list[Piece] = [
            now.date.isoformat(),
            plural(now.hands, "hand"),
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
    if skipped := report.skipped:
        sentences.append(
            f"Skipped {plural(len(skipped), 'partie')} already there: "
            f"{phrases.id_ranges(skipped)}. "
            "--as-new imports them again."
        )
    if report.dry_run:
        sentences.append("This was a dry run: nothing was stored.")
    return lines + [line for sentence in sentences for line in prose(sentence, width, "bold")]


def report_json(report: Report) -> as_json.Json:
    return {
        "dry_run": report.dry_run,
        "notes": report.notes,
        "newcomers": [newcomer.name for newcomer in report.newcomers],
        "parties": [
            as_json.status(each.partie, each.standings)
            | {"lines_added": each.lines_added, "import": each.verdict}
            for each in report.parties
        ],
        "skipped": report.skipped,
    }


def _made(new: Sequence[Imported], dry_run: bool) -> str:
    when = phrases.span([each.standings.date for each in new])
    hands = sum(each.standings.hands for each in new)
    what = f"{plural(len(new), 'partie')} with {plural(hands, 'hand')} ({when})"
    if dry_run:
        return f"Would import {what}."
    ids = phrases.id_ranges([each.partie for each in new if each.partie])
    label = "ID" if len(new) == 1 else "IDs"
    return f"Imported {what} as {label} {ids}. `discard {ids}` takes that back."
