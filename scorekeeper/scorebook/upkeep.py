"""These use cases back up, restore and check the whole database."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import DamagedError, GameError, StorageError
from scorekeeper.core.files import check_target, file_errors
from scorekeeper.core.messages import Message, Plural
from scorekeeper.scorebook.base import ScorebookBase
from scorekeeper.scorebook.values import Backups, CheckResult, Done
from scorekeeper.store import backups, parties, restoring, results
from scorekeeper.store.backups import BackupReason
from scorekeeper.store.connection import integrity_faults
from scorekeeper.store.database import Database
from scorekeeper.store.location import backups_of, check_header, damaged
from scorekeeper.store.quick_reads import is_empty


class Upkeep(ScorebookBase):
    """The part of the scorebook that keeps the file safe."""

    def backups(self) -> Backups:
        return Backups(backups_of(self.path), backups.listing(self.path), backups.KEPT)

    def back_up_daily(self) -> None:
        """Take the day's automatic backup, unless there is one already."""
        backups.take_daily(self.path)

    def back_up(self, path: Path | None = None, *, force: bool = False) -> Path:
        """Copy the database to a file, or else into the folder of backups, and give the copy's
        path.
        """
        if is_empty(self.path):
            why = backups.loss_warning(self.path) or Message(
                "There are no parties in {path} yet.", path=self.path
            )
            raise StorageError("Nothing was backed up. {why}", why=why)
        if path:
            check_target(path, self.path, force=force)
        check_header(self.path)
        if not _is_sound(self._database):
            raise damaged(self.path)
        if path is None:
            return backups.take(self.path, BackupReason.MANUAL)
        backups.save(self.path, path)
        return path

    def restore(self, backup: Path) -> Done[Path | None]:
        """Replace the database with a backup, and give where the data that it replaced is kept."""
        by_name = {each.path.name: each.path for each in backups.listing(self.path)}
        backup = by_name.get(str(backup), backup)
        with file_errors("read", backup):
            if not backup.stat().st_size:
                raise StorageError("{backup} is empty, so it is no backup.", backup=backup)
            if self.path.exists() and backup.samefile(self.path):
                raise StorageError(
                    "{backup} is the database itself.", "Name a backup of it.", backup=backup
                )
        check_header(backup)
        with file_errors("restore", backup), tempfile.TemporaryDirectory() as folder:
            checked = Path(folder) / "backup.db"
            doubts = list(self._replacing(_copy_and_check(backup, checked)))
            self._settle(doubts)
            backups.keep_if_lost(self.path)
            sound = _is_sound(self._database)
            self._database.close()
            return Done(restoring.replace(self.path, checked, sound=sound), doubts)

    def _replacing(self, parties: int) -> Iterator[Doubt]:
        """Doubt putting a backup of so many parties in the place of a database that has any."""
        if not is_empty(self.path):
            said = Plural(
                "This replaces all of {path} with a backup of {count} partie.",
                "This replaces all of {path} with a backup of {count} parties.",
                parties,
                path=self.path,
            )
            yield Doubt("restore", said, about=self.path.stat().st_mtime_ns)

    def check(self, *, rebuild: bool = False) -> CheckResult:
        """Run SQLite's own checks, and replay every partie against its stored results."""
        return _check(self._database, rebuild=rebuild)


def _check(database: Database, *, rebuild: bool = False) -> CheckResult:
    with database.reading() as session:
        result = CheckResult(
            parties.last_id(session), integrity_faults(session.connection()), [], {}
        )
    if not result.parties and (loss := backups.loss_warning(database.path)):
        result.damage.append(loss)
    if result.damage:
        return result
    # In batches, so that a table in play never waits long for its turn.
    for first in range(1, result.parties + 1, results.PARTIES_IN_A_BATCH):
        batch = range(first, min(first + results.PARTIES_IN_A_BATCH, result.parties + 1))
        with database.reading() as session:
            for partie, failure in results.differing(session, batch):
                if failure is None:
                    result.stale.append(partie)
                elif isinstance(failure, GameError):
                    result.unchecked[partie] = failure
                else:
                    result.damage.append(
                        Message("the record of partie {partie} cannot be read", partie=partie)
                    )
    if rebuild and result.stale and not result.damage:
        with database.writing() as session:
            backups.take(database.path, BackupReason.REBUILD)
            results.rebuild(session, result.stale)
    return result


def _is_sound(database: Database) -> bool:
    try:
        with database.reading() as session:
            return not integrity_faults(session.connection())
    except DamagedError:
        return False


def _copy_and_check(backup: Path, path: Path) -> int:
    """Check and migrate a copy, so that the backup itself is never written."""
    copy = Database(path)
    try:
        restoring.gather(backup, path)
        result = _check(copy, rebuild=True)
    except DamagedError:
        result = None
    except StorageError as error:
        if error.cause.places.get("path") == path:
            error.cause.places["path"] = backup
        raise
    finally:
        copy.close()
    if result is None or result.damage:
        raise DamagedError(
            "{backup} is damaged or cut short, so nothing was restored from it.", backup=backup
        )
    return result.parties
