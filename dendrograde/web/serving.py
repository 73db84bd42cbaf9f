"""Running an app until the user stops it."""

import logging
import webbrowser
from typing import Any

from flask import Flask
from waitress.server import create_server

from exercises.files.errors import InputError

THREADS = 8
CONNECTIONS = 500


def run_server(app: Flask, host: str, port: int, opens_browser: bool, path: str = "/") -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is normal when a class checks at once
    limits: dict[str, Any] = {"threads": THREADS, "connection_limit": CONNECTIONS}
    if largest := app.config["MAX_CONTENT_LENGTH"]:
        limits["max_request_body_size"] = 2 * largest
    try:
        server = create_server(app, host=host, port=port, **limits)
    except (OSError, ValueError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}:{port} ({error}).", "Choose another --port.") from None
    shown = f"[{host}]" if ":" in host else host
    address = f"http://{shown}:{getattr(server, 'effective_port', port)}{path}"
    print(f"Serving on {address} (Ctrl-C to stop)", flush=True)
    if opens_browser:
        webbrowser.open(address)
    server.run()
