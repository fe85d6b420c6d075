"""`miai library`: looking after the pattern library."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from typing import Any

from bridge.library import coding, values
from bridge.library.description import describe
from bridge.library.library import Library, library_at
from bridge.library.store import FORMAT, LibraryError
from graphboard.errors import FileError, MiaiError
from graphboard.formats.text import located, replacing

from . import flags

MAX_LINE = 64 * 2**20  # bytes
HEADING = {"miai_library": FORMAT}


def register(commands: flags.Commands) -> None:
    parser = commands.add_parser("library", help="look after the pattern library")
    parser.add_argument("action", choices=ACTIONS)
    parser.add_argument(
        "target", nargs="?", metavar="ID|FILE", help="a pattern to show, or a file; - for stdio"
    )
    parser.add_argument("--library", metavar="PATH", help="the library (MIAI_LIBRARY, or your own)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=_run, parser=parser)


def _run(options: argparse.Namespace) -> int:
    library = library_at(options.library)
    if options.action in ("verify", "export") or (options.action == "show" and options.library):
        library.store.must_exist()
    return ACTIONS[options.action](library, options)


def _report(facts: dict[str, Any], options: argparse.Namespace) -> None:
    lines = (f"{name}: {value}" for name, value in facts.items())
    print(json.dumps(facts) if options.json else "\n".join(lines))


def _stats(library: Library, options: argparse.Namespace) -> int:
    store = library.store
    facts = {
        "patterns": store.value("SELECT count(*) FROM patterns"),
        "nodes": store.value("SELECT CAST(total(nodes) AS INTEGER) FROM patterns"),
        "regions": store.value("SELECT count(*) FROM regions", since=2),
        "set_aside": store.value("SELECT count(*) FROM checks WHERE fault != ''", since=3),
        "bytes": store.path.exists() and store.path.stat().st_size,
    }
    facts = {name: count or 0 for name, count in facts.items()}
    _report(facts | {"format": FORMAT, "path": str(store.path)}, options)
    return 0


def _show(library: Library, options: argparse.Namespace) -> int:
    is_found = False
    chosen = ("WHERE id = ?", options.target) if options.target else ()
    for number, nodes, shape, proof in library.store.patterns(*chosen):
        is_found = True
        facts: dict[str, Any] = {"id": number, **describe(coding.unpack(nodes, shape, proof))}
        if options.target or options.json:
            _report(facts, options)
        else:
            print(f"{number}: {facts['claim']} ({len(facts['points'])} points)")
    if options.target and not is_found:
        raise MiaiError(f"the library has no pattern {options.target}")
    return 0


def _verify(library: Library, options: argparse.Namespace) -> int:
    faults = [text for (text,) in library.store.select("PRAGMA integrity_check") if text != "ok"]
    count = 0
    for number, nodes, shape, proof in library.store.patterns():
        count += 1
        try:
            coding.verify(coding.unpack(nodes, shape, proof))
        except MiaiError as error:
            faults.append(f"pattern {number}: {error}")
    for region, solution in library.store.regions():
        try:
            values.verify(region, solution)
        except MiaiError as error:
            faults.append(f"region {region}: {error}")
    for fault in faults:
        print(f"miai: {library.store.path}: {fault}", file=sys.stderr)
    _report({"patterns": count, "faults": len(faults)}, options)
    return bool(faults)


def _export(library: Library, options: argparse.Namespace) -> int:
    path = options.target or "-"
    with nullcontext(sys.stdout) if path == "-" else replacing(path) as file:
        print(json.dumps(HEADING), file=file)
        for number, *row in library.store.patterns():
            with located(f"{library.store.path}: pattern {number}"):
                entry = coding.unpack(*row)
            print(json.dumps(coding.to_json(entry), separators=(",", ":")), file=file)
        for region, _ in library.store.regions():
            print(f'{{"region":{region}}}', file=file)
    return 0


def _import(library: Library, options: argparse.Namespace) -> int:
    if options.target is None:
        options.parser.error("import needs a FILE")
    counts = {"added": 0, "known": 0, "refused": 0}
    for number, line in _exported_lines(options.target):
        try:
            counts["added" if _add(library, _parse(line)) else "known"] += 1
        except LibraryError:
            raise
        except MiaiError as error:
            counts["refused"] += 1
            print(f"miai: {options.target}: line {number}: {error}", file=sys.stderr)
    _report(counts, options)
    return bool(counts["refused"])


def _add(library: Library, data: Any) -> bool:
    """Say whether a pattern or region is new. A region's value is not trusted, but worked out."""
    if not isinstance(data, dict) or "region" not in data:
        return library.add(coding.from_json(data))
    region = values.region_of(data["region"])
    is_new = not library.store.regions("WHERE region = ?", values.key(region))
    if not values.solve_with(library, region).bounds.is_exact:
        raise MiaiError("the region has no exact value")
    return is_new


def _exported_lines(path: str) -> Iterator[tuple[int, bytes]]:
    with located(path), nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        lines = (
            (n, x) for n, x in enumerate(iter(lambda: file.readline(MAX_LINE), b""), 1) if x.strip()
        )
        number, first = next(lines, (1, b""))
        version = None
        with suppress(FileError, AttributeError):
            version = _parse(first).get("miai_library")
        if not isinstance(version, int):
            wanted = f"which starts with the line {json.dumps(HEADING)}"
            raise FileError(f"line {number}: this is not the export of a miai library, {wanted}")
        if version > FORMAT:
            raise FileError("this was exported by a newer miai")
        for number, line in lines:
            if len(line) == MAX_LINE:
                raise FileError(f"line {number} is longer than the limit of 64 MB")
            yield number, line


def _parse(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise FileError("not valid JSON") from None


ACTIONS = {"stats": _stats, "show": _show, "verify": _verify, "export": _export, "import": _import}
