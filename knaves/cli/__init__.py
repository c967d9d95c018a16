"""The `knaves` command. Its subcommands are the modules in `commands`."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import NoReturn, TextIO

import click

from knaves import __version__
from knaves.cli import commands
from knaves.cli.output import BAD_INPUT, CHECK_FAILED, INTERRUPTED, PIPE_CLOSED, is_closed_pipe, say
from knaves.support.errors import KnavesError
from knaves.support.language import languages

COMMANDS = tuple(module.name.replace("_", "-") for module in iter_modules(commands.__path__))


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"knaves.cli.commands.{cmd_name.replace('-', '_')}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"there is no command {args[0][:40]!r}: the commands are {', '.join(COMMANDS)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        # Caught here because click would turn both into exit status 1, which means a failed check.
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except KeyboardInterrupt:
            say("interrupted")
            return INTERRUPTED
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            _discard_output()
            return PIPE_CLOSED
        return status


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="knaves %(version)s")
@click.option("--plain", is_flag=True, help="Open the menu as lines of text.")
@click.option(
    "--language",
    type=click.Choice(languages(), case_sensitive=False),
    help="The table's language for this run. By default the setting's, or else the device's.",
)
@click.pass_context
def knaves(ctx: click.Context, plain: bool, language: str | None) -> None:
    """Play, learn and analyse the card games Knaves, Toepen and A Knight.

    With no command, opens the menu.

    \b
    Example:
      knaves play toepen
      knaves solve "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H"

    \b
    Shell completion (for zsh or fish, put its name in place of bash):
      eval "$(_KNAVES_COMPLETE=bash_source knaves)"
    """
    if ctx.invoked_subcommand is None:
        from knaves.cli.launch import open_menu

        open_menu(plain)
    elif plain:
        ctx.default_map = {ctx.invoked_subcommand: {"plain": True}}


def _discard_output() -> None:
    """Keeps Python from complaining at exit about output that can no longer be written."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run() -> int:
    try:
        status = knaves.main(prog_name="knaves", standalone_mode=False)
    except click.ClickException as error:
        say("error: " + " ".join(error.format_message().split()))
        return error.exit_code
    except KnavesError as error:
        say(f"error: {error}")
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith("knaves."):
            raise
        say(f"error: {error.name} is not built. In a checkout, run: pip install -e .")
        return CHECK_FAILED
    except OSError as error:
        was_piped = is_closed_pipe(error)
        _discard_output()
        if was_piped:
            return PIPE_CLOSED
        say(f"error: {error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
        return BAD_INPUT
    return status if isinstance(status, int) else 0


def _writable(stream: TextIO | None) -> TextIO:
    """The stream, set to replace what it cannot encode. If the program was started with it closed, a dummy."""
    stream = stream or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")
    return stream


def main() -> NoReturn:
    sys.stdout, sys.stderr = _writable(sys.stdout), _writable(sys.stderr)
    sys.exit(_run())
