"""The one crossing between Python and SWI-Prolog.

Python calls `miai_crossing:enter/2` with a term, written by `terms`, and gets JSON back. Prolog
calls `goban:python/2` with one of the `requests`, and gets a term back. pyswip finds and starts
SWI-Prolog. Its own queries and conversions are slow, inexact and not re-entrant, so none is used.
"""

import atexit
import ctypes
import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import CFUNCTYPE, POINTER, byref, c_bool, c_char_p, c_int, c_int64, c_size_t, c_void_p
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import Any

from graphboard.board.board import Board
from graphboard.errors import MiaiError
from graphboard.kernel import Goban, foreign_predicates, port

from .alarms import Alarms
from .messages import Messages, QueryError
from .requests import RECORDS, Requests
from .startup import legible_names, output_aside
from .terms import compound, parse, term

# From SWI-Prolog.h
PL_FA_NOTRACE, PL_FA_VARARGS = 0x01, 0x08
PL_Q_NORMAL, PL_Q_NODEBUG, PL_Q_CATCH_EXCEPTION, PL_Q_PASS_EXCEPTION = 0x02, 0x04, 0x08, 0x10
CVT_STRING, BUF_STACK, REP_UTF8 = 0x02, 0x10000, 0x100000

Handle = c_size_t
# A truth value is an int up to SWI-Prolog 9.2, and a bool later. Its low byte serves for both.
SIGNATURES: dict[str, tuple[Any, ...]] = {  # the result, and then the arguments
    "PL_call": (c_bool, Handle, c_void_p),
    "PL_call_predicate": (c_bool, c_void_p, c_int, c_void_p, Handle),
    "PL_cons_list": (c_bool, Handle, Handle, Handle),
    "PL_discard_foreign_frame": (None, Handle),
    "PL_domain_error": (c_bool, c_char_p, Handle),
    "PL_exception": (Handle, c_void_p),
    "PL_existence_error": (c_bool, c_char_p, Handle),
    "PL_get_atom": (c_bool, Handle, c_void_p),
    "PL_get_int64": (c_bool, Handle, c_void_p),
    "PL_get_nchars": (c_bool, Handle, POINTER(c_size_t), POINTER(c_char_p), c_int),
    "PL_handle_signals": (c_int,),
    "PL_mark_string_buffers": (None, POINTER(c_size_t)),
    "PL_new_atom_mbchars": (Handle, c_int, c_size_t, c_char_p),
    "PL_new_term_ref": (Handle,),
    "PL_new_term_refs": (Handle, c_int),
    "PL_open_foreign_frame": (Handle,),
    "PL_predicate": (c_void_p, c_char_p, c_int, c_char_p),
    "PL_put_atom": (c_bool, Handle, Handle),
    "PL_put_nil": (c_bool, Handle),
    "PL_put_term_from_chars": (c_bool, Handle, c_int, c_size_t, c_char_p),
    "PL_raise_exception": (c_bool, Handle),
    "PL_register_foreign_in_module": (c_bool, c_char_p, c_char_p, c_int, c_void_p, c_int),
    "PL_release_string_buffers_from_mark": (None, c_size_t),
    "PL_reset_term_refs": (None, Handle),
    "PL_thread_attach_engine": (c_int, c_void_p),
    "PL_thread_destroy_engine": (c_bool,),
    "PL_thread_self": (c_int,),
    "PL_unify": (c_bool, Handle, Handle),
    "PL_unify_atom": (c_bool, Handle, Handle),
    "PL_unify_int64": (c_bool, Handle, c_int64),
    "PL_unregister_atom": (None, Handle),
}
Foreign = CFUNCTYPE(Handle, Handle)

_lock = threading.RLock()  # there is one engine, and one goban that it sees
os.register_at_fork(
    before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
)


class PrologMissing(MiaiError):
    """SWI-Prolog is not installed."""


class Aborted(QueryError):
    """A goal called abort/0."""


class Unwinding(BaseException):
    """Prolog has an exception pending, so a service must return at once."""


class Spent(BaseException):
    """A service ends the query, because its budget is used up."""


class Prolog:
    """The engine, and the objects that serve its requests."""

    def __init__(self) -> None:
        self.services: dict[str, Callable[..., object]] = {}
        self.serve(Alarms(self._ring), Messages())
        self._c = _load_library()
        self._mounted: Goban | None = None
        self._atoms: list[int] = []
        self._depth = 0  # of calls, since a service may call Prolog again
        self._failure: BaseException | None = None
        self._callbacks: list[Any] = []  # ctypes must not free what Prolog points to

        port.attach(self._c, [self._atom(word) for word in ("empty", "black", "white", "pass")])
        for (name, arity), code in (foreign_predicates() | {("service", 2): self._serve}).items():
            if callable(code):
                self._callbacks.append(code := Foreign(code))
            flags = PL_FA_VARARGS | PL_FA_NOTRACE
            self._c.PL_register_foreign_in_module(b"goban", name.encode(), arity, code, flags)

        folders = {"miai_rules": "bridge.rules", "miai_kb": "bridge.kb", "miai_bridge": "bridge"}
        for alias, package in folders.items():
            folder = os.path.dirname(str(files(package) / "_"))
            self._run(compound("assertz", compound("file_search_path", alias, folder)))
        sources = [compound("miai_rules", "miai")]
        sources += [compound("miai_bridge", name) for name in ("prolog/crossing", "query/goals")]
        self._run(compound("load_files", sources, [compound("imports", [])]))
        self._enter = self._c.PL_predicate(b"enter", 2, b"miai_crossing")
        self._holds = self._c.PL_predicate(b"holds", 1, b"miai_formulas")

    def serve(self, *servers: Requests) -> None:
        """Each takes over the requests that its base class lists."""
        for server in servers:
            listed = vars(type(server).__bases__[0])
            self.services |= {name: getattr(server, name) for name in listed if name[0] != "_"}

    def mount(self, board: Board, goban: Goban) -> None:
        """Show Prolog a goban."""
        if goban is not self._mounted:
            stale, self._atoms = self._atoms, [self._atom(name) for name in board.names]
            port.mount(goban, self._atoms)
            self._mounted = goban
            for atom in stale:
                self._c.PL_unregister_atom(atom)
        port.begin()

    def call(self, module: str, name: str, *arguments: object) -> Any:
        """Call a predicate with one more argument, and return that. Ctrl-C interrupts it."""
        c = self._c
        is_main = threading.current_thread() is threading.main_thread()
        handler = signal.getsignal(signal.SIGINT) if is_main and not self._depth else None
        request = compound("request", module, compound(name, *arguments), callable(handler))
        self._depth += 1
        frame = c.PL_open_foreign_frame()
        try:
            handles = c.PL_new_term_refs(2)
            self._put(handles, request)
            flags = PL_Q_NORMAL | PL_Q_CATCH_EXCEPTION
            done = c.PL_call_predicate(None, flags, self._enter, handles)
            reply = json.loads(self._text(handles + 1)) if done else {}
        finally:
            self._depth -= 1
            c.PL_discard_foreign_frame(frame)
            if callable(handler):
                signal.signal(signal.SIGINT, handler)
        failure, self._failure = self._failure, None
        if failure:
            raise failure
        if "interrupted" in reply:
            signal.raise_signal(signal.SIGINT)
            raise QueryError("the goal was interrupted")
        if "error" in reply:
            raise QueryError(reply["error"])
        if not reply:
            raise Aborted("the goal aborted")
        return reply["value"]

    def holds(self, number: int) -> bool:
        """In a service, test a goal that rules/internal/formulas.pl has filed under a number.

        A search does this at each node, so it takes no text. What the goal throws stays pending.
        """
        c = self._c
        argument = c.PL_new_term_ref()
        c.PL_unify_int64(argument, number)
        is_true = c.PL_call_predicate(
            None, PL_Q_NODEBUG | PL_Q_PASS_EXCEPTION, self._holds, argument
        )
        if not is_true and c.PL_exception(None):
            raise Unwinding
        c.PL_reset_term_refs(argument)
        return bool(is_true)

    def check_signals(self) -> None:
        """Let Ctrl-C and time limits reach a service that takes long."""
        if self._c.PL_handle_signals() < 0:
            raise Unwinding

    def _run(self, goal: object) -> None:
        handle = self._c.PL_new_term_ref()
        self._put(handle, goal)
        self._c.PL_call(handle, None)

    def _ring(self, thread: int) -> None:
        """From a thread of Python's, have one of Prolog's look at its clock."""
        self._c.PL_thread_attach_engine(None)
        self._run(compound(":", "miai_budget", compound("ring", thread)))
        self._c.PL_thread_destroy_engine()

    def _serve(self, handles: int) -> int:
        """Run a service. ctypes would swallow an exception, and Prolog might see success."""
        result = self._c.PL_new_term_ref()
        try:
            request = _request(self._text(handles))
            name, arguments = (request, ()) if isinstance(request, str) else request
            self._put(result, self.services[name](*arguments))
            return int(self._c.PL_unify(handles + 1, result))
        except Unwinding:
            return 0
        except Spent:
            self._put(result, compound("stop", compound("spent", "it used up its budget")))
        except MiaiError as error:
            self._put(result, compound("error", compound("miai", str(error)), None))
        except BaseException as error:
            self._failure = error
            self._put(result, compound("stop", "python"))
        return int(self._c.PL_raise_exception(result))

    def _put(self, handle: int, value: object) -> None:
        text = term(value).encode(errors="replace")
        if not self._c.PL_put_term_from_chars(handle, REP_UTF8, len(text), text):
            raise QueryError(f"Prolog can't hold {text[:60]!r}")

    def _text(self, handle: int) -> str:
        mark, size, text = c_size_t(), c_size_t(), c_char_p()
        self._c.PL_mark_string_buffers(byref(mark))
        self._c.PL_get_nchars(handle, byref(size), byref(text), CVT_STRING | BUF_STACK | REP_UTF8)
        value = ctypes.string_at(text, size.value).decode(errors="replace")
        self._c.PL_release_string_buffers_from_mark(mark)
        return value

    def _atom(self, name: str) -> int:
        text = name.encode()
        return int(self._c.PL_new_atom_mbchars(REP_UTF8, len(text), text))


_start = cache(Prolog)
_request = lru_cache(maxsize=1_000)(partial(parse, records=RECORDS))  # most come many times


@contextmanager
def engine() -> Iterator[Prolog]:
    """Give this thread the use of the process's engine, which starts at the first call."""
    with _lock:
        prolog = _start()
        is_visitor = prolog._c.PL_thread_self() < 0
        if is_visitor:
            prolog._c.PL_thread_attach_engine(None)
        try:
            yield prolog
        finally:
            if is_visitor:
                prolog._c.PL_thread_destroy_engine()


def output_to_stderr() -> None:
    """Keep what goals print out of the results, in this thread and from now on."""
    with engine() as prolog:
        prolog.call("miai_goals", "output_to", "user_error")


def _load_library() -> ctypes.CDLL:
    python_exit = sys.exit
    try:
        with legible_names(), output_aside():
            from pyswip import core
    except Exception as error:  # pyswip's own error class can't be imported when this fails
        raise PrologMissing(
            "SWI-Prolog was not found. Install it with `apt install swi-prolog-nox` or"
            " `brew install swi-prolog`, and see that `swipl` is on the PATH"
        ) from error
    finally:
        sys.exit = python_exit  # pyswip replaces it, for its exit hook
    atexit.unregister(core.cleanupProlog)  # the hook can crash or hang
    library = ctypes.CDLL(core._lib._name)  # a copy, so that pyswip keeps its own signatures
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library
