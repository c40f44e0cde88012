"""The commands, in the order in which help lists them."""

import typer

from predigest import __version__
from predigest.cli import briefing, operating, querying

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
