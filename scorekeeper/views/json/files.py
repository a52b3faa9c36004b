"""Builds the JSON of an import's report and of the list of backups."""

from scorekeeper.exchange.report import Report
from scorekeeper.scorebook.values import Backups
from scorekeeper.views.json.partie import Json, status_json


def backups_json(backups: Backups) -> list[Json]:
    return [
        {
            "file": each.path,
            "taken": each.taken.isoformat(timespec="seconds"),
            "reason": each.reason,
            "bytes": each.size,
        }
        for each in backups.newest_first
    ]


def report_json(report: Report) -> Json:
    return {
        "dry_run": report.dry_run,
        "notes": report.notes,
        "newcomers": [newcomer.name for newcomer in report.newcomers],
        "known": report.known,
        "parties": [
            status_json(each.partie, each.standings)
            | {"lines_added": each.lines_added, "import": each.verdict}
            for each in report.parties
        ],
        "skipped": report.skipped,
        "differing": sorted(each.partie for each in report.differing),
        "older": list(report.older),
        "discarded": list(report.discarded),
    }
