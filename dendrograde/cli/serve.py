import argparse
import logging
import webbrowser
from typing import Any

from waitress.server import create_server

from dendrograde.web.app import MAX_REQUEST, create_app
from exercises.files.errors import InputError

EXAMPLES = """examples:
  dendrograde serve --open
  dendrograde serve --host 0.0.0.0 --port 8080      for a class; put an https proxy in front"""
THREADS = 8
CONNECTIONS = 500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this computer only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free port")
    parser.add_argument("--open", action="store_true", help="open the page in a browser")


def run(arguments: argparse.Namespace) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is normal when a class checks at once
    limits: dict[str, Any] = {
        "threads": THREADS,
        "connection_limit": CONNECTIONS,
        "max_request_body_size": 2 * MAX_REQUEST,
    }
    try:
        server = create_server(create_app(), host=arguments.host, port=arguments.port, **limits)
    except (OSError, ValueError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {arguments.host}:{arguments.port} ({error}).", "Choose another --port."
        ) from None
    host = f"[{arguments.host}]" if ":" in arguments.host else arguments.host
    address = f"http://{host}:{getattr(server, 'effective_port', arguments.port)}/"
    print(f"Serving on {address} (Ctrl-C to stop)", flush=True)
    if arguments.open:
        webbrowser.open(address)
    server.run()
