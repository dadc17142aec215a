"""The `csolve` command. It turns every way of ending into an exit code and one clear message."""

import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

import csolve
from csolve.base.errors import InputError, SolverError
from csolve.base.streams import STANDARD_OUTPUT, NamedStream
from csolve.cli import exit_codes, shared
from csolve.cli.command import epilog
from csolve.solvers.runtime import machine


@contextmanager
def _own_exit_codes() -> Iterator[None]:
    """Catch two errors before click can give them a misleading exit code.

    At a closed pipe it would exit 1, which means a proved "no". It takes any `EOFError` for Ctrl-C.
    """
    try:
        yield
    except BrokenPipeError:
        _fail(exit_codes.CLOSED_PIPE, "")
    except EOFError as error:
        _fail(exit_codes.CRASH, f"internal error: EOFError: {error}")


class _Main(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Help and the version are printed here."""
        with _own_exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _own_exit_codes():
            return super().invoke(ctx)


@click.group(
    cls=_Main,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=epilog("klotski ane-rouge", "tiles tetravex-4x4", "life eden eden-eker", "examples"),
)
@click.version_option(
    csolve.__version__,
    "-v",
    "--version",
    message="csolve %(version)s\nCopyright (c) 2026 The csolve developers. MIT licence.",
)
@click.pass_context
def cli(context: click.Context) -> None:
    """Solve edge-matching tiles, sliding blocks and Life with SAT, and prove the answers.

    FILE is a path, - for standard input, or the name of a built-in puzzle.

    Exit codes: 0 solved, 1 a proved no, 2 bad input, 3 unknown (a limit was met), 4 a crash.
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


for _module in (*shared.PUZZLES, shared):
    for _command in _module.commands:
        cli.add_command(_command)


def _fail(code: int, message: str) -> NoReturn:
    from csolve.base.text import printable

    lines = message.split("\n") if message else []
    with suppress(OSError):
        for line in lines:
            print(f"csolve: {printable(line)}", file=sys.stderr, flush=True)
    # Discard unwritten output. Otherwise Python would try to flush it at exit, and complain.
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(code)


def _open_closed_streams() -> None:
    """Point closed standard streams at the null device, so that no later file takes their place.

    Standard output is opened read-only, so that writing the answer to it still fails.
    """
    for name, mode, flags in (
        ("stdin", "r", os.O_RDONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))


def _prepare_process() -> None:
    _open_closed_streams()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if sys.platform != "win32":
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If it is ignored, exit codes are lost.
    gc.set_threshold(50_000)  # Imports and engines make many objects and few cycles.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Unused, and slow to start.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal shows only its own code page. A file or a pipe must lose nothing.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    sys.stdout = NamedStream(sys.stdout, STANDARD_OUTPUT)
    machine.may_fork = sys.platform == "linux"


def main() -> NoReturn:
    _prepare_process()
    try:
        code = cli.main(prog_name="csolve", standalone_mode=False, windows_expand_args=False)
        sys.exit(code or 0)
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        sys.exit(exit_codes.BAD_INPUT)
    except (KeyboardInterrupt, click.Abort):
        _fail(exit_codes.INTERRUPTED, "interrupted")
    except InputError as error:
        _fail(exit_codes.BAD_INPUT, str(error))
    except SolverError as error:
        _fail(exit_codes.CRASH, str(error))
    except BrokenPipeError:
        _fail(exit_codes.CLOSED_PIPE, "")
    except OSError as error:
        _fail(
            exit_codes.BAD_INPUT,
            f"cannot write {error.filename or 'a file'}: {error.strerror or error}",
        )
    except MemoryError:
        _fail(exit_codes.UNKNOWN, "out of memory; nothing is proved")
    except Exception as error:
        _fail(exit_codes.CRASH, f"internal error: {type(error).__name__}: {error}")
    finally:
        gc.freeze()  # Spares the exit a collection of everything.
