"""The compile cache, on a copy of the package whose only kernels are tiny."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import solvers

SOURCES = {
    "__init__.py": "",
    "callee.py": "from solvers.jit import kernel\n@kernel\ndef base() -> int:\n    return 40\n",
    "lower.py": "from solvers.jit import entry\n@entry\ndef two() -> int:\n    return 2\n",
    "upper.py": (
        "from solvers.callee import base\nfrom solvers.jit import entry\n"
        "from solvers.lower import two\n@entry\ndef answer(extra: int) -> int:\n"
        "    return base() + extra\n"
    ),
}
ASK = """
from solvers import compiling
was_cached = compiling.is_compiled("solvers.upper")
upper = compiling.load("solvers.upper")
compiled_here = bool(upper.answer.stats.cache_misses or upper.two.stats.cache_misses)
print(upper.answer(upper.two()), "here" if compiled_here else "cached" if was_cached else "built")
"""
# Permissions would not stop root, whom containers run as.
REFUSE_WRITES = """
import os, sys
def refuse(event, arguments):
    if event == "open" and str(arguments[0]).startswith(os.environ["SOKOTUI_CACHE"]):
        if arguments[2] & (os.O_WRONLY | os.O_RDWR):
            raise PermissionError
sys.addaudithook(refuse)
"""
START_COMPILING = """
import psutil
from solvers import compiling
steps = compiling.compile_in_steps("solvers.upper")
next(steps)
(compiler,) = psutil.Process().children()
"""


class Install:
    def __init__(self, root):
        self.root, self.package, self.cache = root, root / "solvers", root / "cache"

    def start(self, script=ASK, cache=None):
        places = {"SOKOTUI_CACHE": str(cache or self.cache), "TMPDIR": str(self.root / "temp")}
        return subprocess.Popen(
            [sys.executable, "-B", "-c", script],
            cwd=self.root,
            env=os.environ | places | {"PYTHONDONTWRITEBYTECODE": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, script=ASK, cache=None):
        return self.start(script, cache).communicate()[0].strip()

    def edit(self, name, old, new):
        path = self.package / name
        path.write_text(path.read_text().replace(old, new))

    def cached(self, pattern):
        return next(self.cache.glob(pattern))


@pytest.fixture(scope="module")
def compiled_once(tmp_path_factory):
    install, real = Install(tmp_path_factory.mktemp("install")), Path(solvers.__file__).parent
    shutil.copytree(real / "jit", install.package / "jit")
    shutil.copy(real / "compiling.py", install.package)
    for name, text in SOURCES.items():
        (install.package / name).write_text(text)
    (install.root / "temp").mkdir()
    assert install.run() == "42 built"
    return install, shutil.copytree(install.root, tmp_path_factory.mktemp("backup") / "install")


@pytest.fixture
def install(compiled_once):
    """With a full cache. It stays in one place, since the cache's names depend on the path."""
    install, backup = compiled_once
    shutil.rmtree(install.root)
    shutil.copytree(backup, install.root)
    return install


def test_a_second_run_uses_the_cache_even_if_the_sources_were_touched(install):
    os.utime(install.package / "upper.py", (1e9, 1e9))
    assert install.run() == "42 cached"


def test_an_edit_to_a_callee_in_another_file_is_noticed(install):
    install.edit("callee.py", "40", "50")
    assert install.run() == "52 built"


def test_truncated_and_damaged_files_are_replaced(install):
    index = install.cached("solvers.lower-*/*/*.nbi")
    index.write_bytes(index.read_bytes()[:20])
    code = install.cached("solvers.upper-*/*/*.nbc")
    content = bytearray(code.read_bytes())
    content[len(content) // 2] ^= 0xFF
    code.write_bytes(content)
    assert install.run() == "42 built"


def test_a_cache_that_cannot_be_written_leaves_nothing_behind(install):
    assert install.run(cache=install.package / "upper.py" / "cache") == "42 built"
    assert not list((install.root / "temp").iterdir())
    assert not list(install.package.rglob("*.nb?"))


def test_a_filled_cache_that_cannot_be_written_is_still_used(install):
    assert install.run(REFUSE_WRITES + ASK) == "42 cached"


def test_two_processes_may_compile_at_once(install):
    shutil.rmtree(install.cache)
    for process in [install.start(), install.start()]:
        assert process.communicate()[0].strip() in ("42 built", "42 cached")
    assert len(list(install.cache.iterdir())) == 2


def test_old_directories_are_forgotten_but_not_those_in_use(install):
    for folder in install.cache.iterdir():
        os.utime(folder, (1e9, 1e9))
    outdated = install.cached("solvers.upper-*")
    install.edit("upper.py", "+ extra", "- extra")
    assert install.run() == "38 built"
    assert not outdated.exists()


def test_a_failed_compile_is_an_error_that_names_its_cause(install):
    install.edit("callee.py", "@kernel", "1 / 0\n@kernel")
    assert "CompileError: compiling the solver failed: ZeroDivisionError" in install.run()


def test_cancelling_ends_the_compiler_and_leaves_no_files(install):
    shutil.rmtree(install.cache)
    assert install.run(START_COMPILING + "steps.close(); print(compiler.is_running())") == "False"
    assert not list(install.cache.iterdir())


def test_the_compiler_ends_with_a_parent_that_is_killed(install):
    install.edit("callee.py", "@kernel", "import time; time.sleep(600)\n@kernel")
    parent = install.start(START_COMPILING + "print(compiler.pid, flush=True); list(steps)")
    compiler = psutil.Process(int(parent.stdout.readline()))
    parent.kill()
    parent.communicate()
    for _ in range(600):
        # An orphan may stay a zombie in a container.
        gone, _ = psutil.wait_procs([compiler], timeout=0.1)
        if gone or compiler.status() == psutil.STATUS_ZOMBIE:
            return
    compiler.kill()
    pytest.fail("the compiler outlived its parent")
