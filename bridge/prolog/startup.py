"""What SWI-Prolog and pyswip need of the process while they start."""

import locale
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress


@contextmanager
def legible_names() -> Iterator[None]:
    """Prolog can't start in a folder whose name its locale can't spell, nor pyswip be imported
    while an argument is not UTF-8."""
    with ExitStack() as stack:
        stack.callback(setattr, sys, "argv", sys.argv)
        sys.argv = ["miai"]
        if locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
            stack.callback(os.putenv, "LC_ALL", os.environ.get("LC_ALL", ""))
            os.putenv("LC_ALL", "C.UTF-8")
        with suppress(FileNotFoundError):
            if "\ufffd" in os.getcwdb().decode(errors="replace"):
                stack.enter_context(chdir("/"))
        yield


@contextmanager
def output_aside() -> Iterator[None]:
    """Prolog loads the user's init.pl as it starts. What that prints is no result of ours."""
    with ExitStack() as stack:
        with suppress(OSError):  # a process may have no standard output
            stack.callback(os.close, saved := os.dup(1))
            stack.callback(os.dup2, saved, 1)
            os.dup2(2, 1)
        yield
