"""Runs the gate in a process of its own, so that importing Great Expectations overlaps the steps before it."""

import gc
import os
import pickle
import subprocess
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from predigest.errors import PredigestError
from predigest.steps.tuning import tune_process


class Gatekeeper:
    """Judges once. Without `warm_up`, or where the import is already paid for, it judges in this process."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def warm_up(self) -> None:
        """Call it as soon as the gate looks likely to be needed."""
        if self._process is None and "great_expectations" not in sys.modules:
            pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            self._process = subprocess.Popen([sys.executable, "-P", "-m", __name__], **pipes)

    def judge(self, tables: dict[str, Any]) -> list[tuple[str, str, set[tuple[Any, Any]]]]:
        """For each expectation: its name, its severity, and the topics and days that miss it."""
        if self._process is None:
            return _judge(tables)
        process, self._process = self._process, None
        verdicts, errors = process.communicate(pickle.dumps(tables))
        if process.returncode:
            raise PredigestError(f"the gate could not run: {errors.decode(errors='replace').strip()[-300:]}")
        judged: list[tuple[str, str, set[tuple[Any, Any]]]] = pickle.loads(verdicts)
        return judged

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()


def _judge(tables: dict[str, Any]) -> list[tuple[str, str, set[tuple[Any, Any]]]]:
    from predigest.validations.days import judge_days

    return judge_days({name: table.to_pandas() for name, table in tables.items()})


class _Deferred(ModuleType):
    """Stands in for a module until something in it is used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def _main() -> None:
    # A third of Great Expectations' import goes on charts, statistical tests and databases, which the gate never uses.
    unused: dict[str, Any] = {name: _Deferred(name) for name in ("altair", "scipy.stats")}
    sys.modules.update(unused, sqlalchemy=None)  # type: ignore[call-overload]  # optional for it, so it does without
    tune_process()
    gc.disable()
    answer, sys.stdout = sys.stdout.buffer, sys.stderr
    import predigest.validations.days  # noqa: F401

    pickle.dump(_judge(pickle.load(sys.stdin.buffer)), answer)
    answer.flush()
    os._exit(0)  # tearing those modules down takes a second


if __name__ == "__main__":
    _main()
