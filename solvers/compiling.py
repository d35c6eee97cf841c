"""Compiles kernels once, in a subprocess, into a cache that is checked before it is used.

Numba's cache notices neither an edit to a callee in another file nor damage. So each module with
entry points gets a directory named by a hash of all that it imports, sealed with a checksum.
"""

import atexit
import hashlib
import importlib
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

import platformdirs

LOADERS: defaultdict[str, list[Callable[[], object]]] = defaultdict(list)
"""For each module, the calls that compile its entry points or load them from the cache."""

_PACKAGES = Path(__file__).resolve().parents[1]
_IMPORT = re.compile(rb"^from (solvers\.[\w.]+) import", re.MULTILINE)
_SEAL = "seal"
_POLL_SECONDS = 0.02
_UNUSED_SECONDS = 30 * 24 * 3600

_loaded: dict[str, ModuleType] = {}
_loading = threading.Lock()
_compiling: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


class CompileError(RuntimeError):
    """The compiler's process failed."""


def is_compiled(module: str) -> bool:
    return module in _loaded or not _uncompiled_units(module)


def compile_in_steps(module: str) -> Generator[None, None, None]:
    """Compile what `module` needs, yielding while it waits. Closing it ends the compiler."""
    if module in _loaded or not _uncompiled_units(module):
        return
    while not _compiling[module].acquire(timeout=_POLL_SECONDS):
        yield
    try:
        if units := _uncompiled_units(module):
            yield from _run_compiler(units)
    finally:
        _compiling[module].release()


def load(module: str) -> ModuleType:
    """Import a module of kernels with its machine code, compiling first if need be."""
    if module not in _loaded:
        for _ in compile_in_steps(module):
            pass
        with _loading:
            for unit in _units(module):
                _load_entries(unit)
            _loaded[module] = importlib.import_module(module)
    return _loaded[module]


def directory(unit: str) -> str:
    """Where the entry points of one module are cached."""
    return str(_root() / _directory_name(unit))


@cache
def _root() -> Path:
    root = Path(os.environ.get("SOKOTUI_CACHE") or platformdirs.user_cache_dir("sokotui"))
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        return _private_copy(root)
    return root


def _private_copy(root: Path) -> Path:
    """A stand-in for an unwritable cache, which an image may have filled beforehand."""
    copy = Path(tempfile.mkdtemp(prefix="sokotui-"))
    atexit.register(shutil.rmtree, copy, ignore_errors=True)
    with suppress(OSError):
        for file in root.glob("solvers.*/**/*"):
            if file.is_file():
                (copy / file.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy / file.relative_to(root))
    return copy


@cache
def _source(module: str) -> bytes:
    path = _PACKAGES.joinpath(*module.split("."))
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes()


@cache
def _closure(module: str) -> list[str]:
    """`module` and all of the package that it imports."""
    found = [module]
    for importer in found:
        names = dict.fromkeys(name.decode() for name in _IMPORT.findall(_source(importer)))
        found.extend(name for name in names if name not in found)
    return found


def _units(module: str) -> list[str]:
    return [name for name in reversed(_closure(module)) if b"\n@entry" in _source(name)]


@cache
def _directory_name(unit: str) -> str:
    numba = importlib.util.find_spec("numba")
    assert numba and numba.origin
    flags = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    numba_version = Path(numba.origin).with_name("_version.py").read_bytes()
    setting = (str(_PACKAGES), sys.version, platform.machine(), flags, numba_version)
    digest = hashlib.sha256(repr(setting).encode())
    for module in _closure(unit):
        digest.update(_source(module))
    return f"{unit}-{digest.hexdigest()[:16]}"


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for file in sorted(folder.glob("*/*.nb?")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.digest()


def _is_sealed(folder: Path) -> bool:
    try:
        return (folder / _SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _uncompiled_units(module: str) -> list[str]:
    units = (unit for unit in _units(module) if unit not in _loaded)
    return [unit for unit in units if not _is_usable(Path(directory(unit)))]


def _is_usable(folder: Path) -> bool:
    """Asking also marks the directory as in use, so that it is not forgotten."""
    with suppress(OSError):
        os.utime(folder)
    return _is_sealed(folder)


def _load_entries(unit: str) -> None:
    if unit not in _loaded:
        module = importlib.import_module(unit)
        for loader in LOADERS[unit]:
            loader()
        _loaded[unit] = module


def _run_compiler(units: list[str]) -> Iterator[None]:
    """Compile into a private directory, so that other processes never see half the work."""
    _forget_old_directories()
    with (
        tempfile.TemporaryDirectory(
            ".tmp", "solvers.", _root(), ignore_cleanup_errors=True
        ) as workshop,
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [sys.executable, "-P", "-c", _COMPILER, str(_PACKAGES), str(_root()), *units],
            env=os.environ | {"SOKOTUI_CACHE": workshop},
            stdin=subprocess.PIPE,
            stdout=errors,
            stderr=errors,
        ) as compiler,
    ):
        try:
            while compiler.poll() is None:
                time.sleep(_POLL_SECONDS)
                yield
        finally:
            compiler.kill()
        if compiler.returncode:
            errors.seek(0)
            last_lines = errors.read().decode(errors="replace").strip().splitlines()[-1:]
            raise CompileError(f"compiling the solver failed: {''.join(last_lines) or 'killed'}")


_COMPILER = (
    "import sys; sys.path.insert(0, sys.argv[1]);"
    "from solvers import compiling; compiling._compile_and_publish(*sys.argv[2:])"
)


def _compile_and_publish(root: str, *units: str) -> None:
    """The compiler's process."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    for unit in units:
        published = Path(root, _directory_name(unit))
        if _is_sealed(published):
            continue
        _load_entries(unit)
        built = Path(directory(unit))
        (built / _SEAL).write_bytes(_checksum(built))
        if not _is_sealed(published):
            shutil.rmtree(published, ignore_errors=True)
            with suppress(OSError):  # Another process published first.
                built.rename(published)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _forget_old_directories() -> None:
    for folder in _root().glob("solvers.*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(folder)
