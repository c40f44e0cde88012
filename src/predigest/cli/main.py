"""The entry point: it assembles the commands, and turns failures into messages and exit codes."""

import gc
import io
import sys

import duckdb
import typer

from predigest import __version__
from predigest.cli import briefing, operating, querying
from predigest.cli.output import complain
from predigest.errors import PredigestError
from predigest.steps.workers import relax_garbage_collector

app = typer.Typer(
    help="Turns a day of research notes into one brief: what is new, what to doubt, and where it belongs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    epilog="Add --debug to any command to see tracebacks.",
)
for command in (
    *(briefing.demo, operating.init, briefing.run, briefing.backfill, operating.serve),
    *(querying.sql, querying.show, querying.status, querying.why, querying.audit),
    *(operating.site, operating.forget, operating.notify),
):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _options(version: bool = typer.Option(False, "--version", help="Print the version and exit.")) -> None:
    if version:
        print(__version__)
        raise typer.Exit


def main() -> None:
    """Exits 0 on success, 1 on a failed run or audit findings, 2 on wrong usage or configuration."""
    relax_garbage_collector()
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
