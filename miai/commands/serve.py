"""`miai serve`."""

import argparse
import socket
import sys
import webbrowser

from graphboard.errors import MiaiError

from . import flags

PORT = 8361
port = flags.checked(int, lambda number: 0 <= number < 2**16, "a port")


def register(commands: flags.Commands) -> None:
    parser = commands.add_parser("serve", help="play, study and ask in the browser")
    parser.add_argument("--port", type=port, default=PORT, metavar="N", help="0 for any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    flags.add_position(parser)
    flags.add_reading(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    import uvicorn  # the server is slow to import

    from ..web.app import application

    position, game = flags.position(options)
    is_given = game is not None or options.board or any(position.colours)
    first = position.sgf() if is_given else None
    try:
        listener = socket.create_server(("127.0.0.1", options.port))
    except OSError as error:
        raise MiaiError(f"port {options.port}: {error.strerror}") from None
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    print(address, flush=True)
    if not options.no_browser and sys.stdout.isatty():
        webbrowser.open(address)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reply may wait 40 ms
    config = uvicorn.Config(
        application(first, flags.reading(options)), log_level="warning", timeout_graceful_shutdown=1
    )
    uvicorn.Server(config).run([listener])
