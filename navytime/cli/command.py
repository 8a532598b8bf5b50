"""What the commands share: one line for each error, and the exit codes."""

import os
import re
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from typing import NoReturn

from navytime.core.errors import NavytimeError, UsageError

FAILED, WRONG_CALL, INTERRUPTED = 1, 2, 130


class Arguments(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a number from 1 up; got {text!r}")
    return int(text)


def note(message: object) -> None:
    """Say one line on standard error. File names and ids cannot steer the terminal."""
    print("navytime:", re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(message)), file=sys.stderr)


def timed_notes() -> Callable[[str], None]:
    """Like `note`, after the seconds since this call."""
    started = time.monotonic()
    return lambda message: note(f"[{time.monotonic() - started:3.0f} s] {message}")


def execute(parser: Arguments, run: Callable[[Namespace], int], argv: Sequence[str] | None) -> int:
    """Run a command and return its exit code."""
    # The matrices are small, so more threads only wait for each other. Set before NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        code = run(parser.parse_args(argv))
        sys.stdout.flush()
    except NavytimeError as error:
        note(error)
        return WRONG_CALL if isinstance(error, UsageError) else FAILED
    except BrokenPipeError:
        _abandon_output()
        return 0
    except OSError as error:
        _abandon_output()
        note(f"{error.filename or 'output'}: {error.strerror or error}")
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    return code


def _abandon_output() -> None:
    """If standard output is broken, keep Python from failing on it again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
