"""`miai library`: looking after the pattern library."""

import argparse
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from typing import Any

from bridge.library import browsing, coding, eviction, values
from bridge.library.description import KINDS, Stored, stored_in
from bridge.library.leaves import filings_in
from bridge.library.library import Library, library_at
from bridge.library.store import FORMAT, LibraryError
from graphboard.drawing import terminal
from graphboard.drawing.svg import svg
from graphboard.errors import FileError, MiaiError
from graphboard.formats.text import located, replacing, write_text

from ..learnt import proved_patterns
from . import flags

MAX_LINE = 64 * 2**20  # bytes
HEADING = {"miai_library": FORMAT}


def register(commands: flags.Commands) -> None:
    parser = commands.add_parser("library", help="look after the pattern library")
    parser.add_argument("action", choices=ACTIONS)
    add = parser.add_argument
    add("target", nargs="?", metavar="ID|FILE|CLAIM", help="what to show, export, import or add")
    add("--name", default="", help="to search for, or to give to what is added")
    add("--kind", choices=KINDS, type=str.lower, default=None, help="to search for")
    add("--stones", metavar="POINTS", help="show the patterns about these stones of a position")
    add("-o", "--output", metavar="FILE.svg", help="draw the pattern that is shown")
    add("--json", action="store_true", help="print JSON")
    flags.add_position(parser)
    flags.add_reading(parser)
    parser.set_defaults(run=_run, parser=parser)


def _run(options: argparse.Namespace) -> int:
    library = library_at(options.library)
    is_own_only = not (options.name or options.kind or options.stones or options.target)
    if options.action in ("verify", "export") or (
        options.action == "show" and is_own_only and options.library
    ):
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
        "estimates": store.value("SELECT count(*) FROM estimates", since=4),
        "shipped": (library.beneath or library).store.value("SELECT count(*) FROM patterns"),
        "limit": eviction.limit(),
        "bytes": store.path.exists() and store.path.stat().st_size,
    }
    facts = {name: count or 0 for name, count in facts.items()}
    _report(facts | {"format": FORMAT, "path": str(store.path)}, options)
    return 0


def _show(library: Library, options: argparse.Namespace) -> int:
    if options.stones:
        options.file = options.file or options.target
        position = flags.position(options)[0]
        found = browsing.standing_on(library, position, position.named(options.stones))
        _draw([s for s in found if options.kind in (None, s.kind)], options)
    elif options.target:
        _draw([browsing.with_id(library, options.target)], options)
    else:
        for stored in browsing.search(library, options.name, options.kind or ""):
            facts = stored.facts()
            title = f"{stored.id}: {f'{stored.name}: ' * bool(stored.name)}{facts['claim']}"
            print(json.dumps(facts) if options.json else f"{title} ({len(facts['points'])} points)")
    return 0


def _add_claim(library: Library, options: argparse.Namespace) -> int:
    if options.target is None:
        options.parser.error("add needs a CLAIM, such as 'dead(a2)'")
    position = flags.position(options)[0]
    _draw(proved_patterns(position, options.target, options.name, flags.reading(options)), options)
    return 0


def _draw(patterns: list[Stored], options: argparse.Namespace) -> None:
    for stored in patterns:
        place, overlay = stored.picture()
        drawing = terminal.text(place.position, overlay, terminal.wants_colour())
        print(json.dumps(stored.facts()) if options.json else f"pattern {stored.id}\n{drawing}")
    if options.output and patterns:
        place, overlay = patterns[0].picture()
        write_text(options.output, svg(place.position, overlay, around=overlay.lens))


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
    filings = filings_in(library)
    with nullcontext(sys.stdout) if path == "-" else replacing(path) as file:
        print(json.dumps(HEADING), file=file)
        for (number,) in library.store.select("SELECT id FROM patterns ORDER BY id"):
            with located(f"{library.store.path}: pattern {number}"):
                for stored in stored_in(library, library, "WHERE id = ?", number):
                    place = stored.packed_place and json.loads(coding.inflate(stored.packed_place))
                    entry = stored.entry._replace(filings=filings[number])
                    fields = coding.to_json(entry) | {"name": stored.name, "place": place}
                    print(json.dumps(fields, separators=(",", ":")), file=file)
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
        entry, place = coding.from_json(data), data.get("place")
        packed = zlib.compress(json.dumps(place).encode()) if place else None
        return bool(library.add((entry, str(data.get("name", "")), packed)))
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


ACTIONS = {
    "stats": _stats,
    "show": _show,
    "add": _add_claim,
    "verify": _verify,
    "export": _export,
    "import": _import,
}
