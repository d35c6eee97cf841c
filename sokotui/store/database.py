"""The SQLite file, and carrying on when it is damaged, locked, too new or unwritable."""

import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Hashable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

Statement = tuple[str, Sequence[object]]

SCHEMA_VERSION = 1
_SCHEMA = (
    """CREATE TABLE solutions (
        board TEXT, credit TEXT, measure TEXT, moves INTEGER, pushes INTEGER, lurd TEXT,
        PRIMARY KEY (board, credit, measure))""",
    "CREATE TABLE games (board TEXT PRIMARY KEY, cursor INTEGER, assisted INTEGER, lurd TEXT)",
    "CREATE TABLE places (source BLOB UNIQUE, number INTEGER)",
    "CREATE TABLE plans (board TEXT, rows TEXT, lurd TEXT)",
    "CREATE INDEX plans_by_board ON plans (board)",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_LOCK_SECONDS = 1.0  # Another copy holds the lock for milliseconds, unless it is suspended.
_LOCK_POLL_SECONDS = 0.005
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)


class _TooNewError(Exception):
    pass


_FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError, _TooNewError)


class Database:
    """Reads and writes that never raise, from any thread.

    While the file cannot be written, a copy in memory stands in for it, and every write tries
    the file again with all the changes that it has missed.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: sqlite3.Connection | None = None
        self._inode: int | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._unsaved: dict[Hashable, Sequence[Statement]] = {}
        self._notices: dict[str, bool] = {}
        self._lock = threading.Lock()

    @property
    def is_saving(self) -> bool:
        return not self._unsaved

    def take_notices(self) -> list[str]:
        with self._lock:
            fresh = [notice for notice, taken in self._notices.items() if not taken]
            self._notices = dict.fromkeys(self._notices, True)
        return fresh

    def read(self, query: str, types: tuple[type, ...], *parameters: object) -> list[Any]:
        """The rows whose values have these types. SQLite does not notice damage within a row."""
        return [row for row in self._read(query, parameters) if tuple(map(type, row)) == types]

    def write(self, subject: Hashable, *statements: Statement) -> None:
        """Run statements as one transaction. They replace any unsaved ones on the same subject."""
        with self._lock:
            already_failing = bool(self._unsaved)
            self._unsaved.pop(subject, None)
            self._unsaved[subject] = statements
            if not self._save(wait=0 if already_failing else _LOCK_SECONDS):
                self._stand_in = self._stand_in or self._copy_into_memory()
                for statement in statements:
                    self._stand_in.execute(*statement)

    def close(self) -> None:
        with self._lock:
            if self._unsaved:
                self._save(wait=_LOCK_SECONDS)
            self._close_file()
            self._drop_stand_in()

    def _read(self, query: str, parameters: Sequence[object]) -> list[Any]:
        with self._lock:
            if not self._stand_in:
                try:
                    return self._run([(query, parameters)], writing=False, wait=_LOCK_SECONDS)
                except _FAULTS as fault:
                    self._stand_in = self._copy_into_memory()
                    if isinstance(fault, _TooNewError):
                        self._report(fault)
            return self._stand_in.execute(query, parameters).fetchall()

    def _save(self, wait: float) -> bool:
        statements = [statement for group in self._unsaved.values() for statement in group]
        try:
            self._run(statements, writing=True, wait=wait)
        except _FAULTS as fault:
            self._report(fault)
            return False
        self._unsaved.clear()
        self._drop_stand_in()
        return True

    def _run(self, statements: list[Statement], writing: bool, wait: float) -> list[Any]:
        # SQLite's own busy timeout does not cover the switch to write-ahead logging.
        deadline = time.monotonic() + wait
        set_aside = False
        while True:
            try:
                return self._transact(statements, writing)
            except _FAULTS as fault:
                self._close_file()
                if _is_damage(fault) and not set_aside:
                    self._set_aside()
                    set_aside = True
                elif _code(fault) == sqlite3.SQLITE_BUSY and time.monotonic() < deadline:
                    time.sleep(_LOCK_POLL_SECONDS)
                else:
                    raise

    def _transact(self, statements: list[Statement], writing: bool) -> list[Any]:
        connection = self._file or self._open()
        rows = []
        with connection:
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _checked_version(connection)
            for statement in statements:
                rows = connection.execute(*statement).fetchall()
        return rows

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._file = connection = _connect(self._path)
        self._inode = self._path.stat().st_ino
        is_new = _checked_version(connection) == 0
        # A killed process loses no commit in this mode, and a commit does not wait for the disk.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        if is_new:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if _checked_version(connection) == 0:
                    _create_tables(connection)
        return connection

    def _set_aside(self) -> None:
        if not self._path.exists() or self._path.stat().st_ino != self._inode:
            return  # Another copy of the game got there first.
        handle, aside = tempfile.mkstemp(".sqlite3", "damaged-", self._path.parent)
        os.close(handle)
        for suffix in "-wal", "-shm", "":
            with suppress(FileNotFoundError):
                os.replace(f"{self._path}{suffix}", aside + suffix)
        notice = f"Saved progress was damaged, so it starts afresh. The old file is now {aside}"
        self._notices[notice] = False

    def _copy_into_memory(self) -> sqlite3.Connection:
        """As much of the file as can be read: all of it, or nothing."""
        # In a read-only folder, a file in write-ahead mode only opens as immutable.
        for mode in "mode=ro", "immutable=1":
            copy = _connect(":memory:")
            address = f"{self._path.absolute().as_uri()}?{mode}"
            with suppress(*_FAULTS), closing(_connect(address, uri=True)) as original:
                original.execute("BEGIN")
                if _checked_version(original):
                    original.backup(copy)
                    if copy.execute("PRAGMA quick_check").fetchone() == ("ok",):
                        return copy
            copy.close()
        empty = _connect(":memory:")
        _create_tables(empty)
        return empty

    def _report(self, fault: Exception) -> None:
        cause = fault.strerror if isinstance(fault, OSError) else fault
        self._notices.setdefault(f"Progress is not being saved to {self._path}: {cause}", False)

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in.close()
        self._stand_in = None


def _connect(address: str | Path, uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(
        address, timeout=0, isolation_level=None, check_same_thread=False, uri=uri
    )


def _create_tables(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)


def _checked_version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise _TooNewError("it belongs to a newer version of sokotui")
    return version


def _code(fault: Exception) -> int:
    return getattr(fault, "sqlite_errorcode", 0) & 0xFF


def _is_damage(fault: Exception) -> bool:
    # Text that is no longer UTF-8 is reported by Python itself, with no code.
    undecodable = isinstance(fault, sqlite3.OperationalError) and not _code(fault)
    return undecodable or isinstance(fault, UnicodeDecodeError) or _code(fault) in _DAMAGE_CODES
