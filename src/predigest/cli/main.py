"""The entry point, which turns failures into messages and exit codes. Workers import it too, so it imports late."""

import gc
import io
import sys

from predigest.errors import PredigestError
from predigest.steps.tuning import tune_process


def main() -> None:
    """Exits 0 on success, 1 on a failed run or audit findings, 2 on wrong usage or configuration."""
    tune_process()
    import duckdb

    from predigest.cli.app import app
    from predigest.cli.output import complain

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = [argument for argument in sys.argv[1:] if argument != "--debug"]
    try:
        app(arguments, prog_name="predigest")
    except Exception as error:
        if "--debug" in sys.argv:
            raise
        is_explained = isinstance(error, PredigestError | OSError | duckdb.IOException)
        complain(str(error) if is_explained else f"{type(error).__name__}: {error} (--debug shows where)")
        sys.exit(error.exit_code if isinstance(error, PredigestError) else 1)
    finally:
        gc.freeze()  # spares the exit a last collection over everything that was imported
