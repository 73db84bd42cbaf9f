import argparse

from dendrograde.web.app import create_app
from dendrograde.web.serving import run_server

EXAMPLES = """examples:
  dendrograde serve --open
  dendrograde serve --host 0.0.0.0 --port 8080      for a class; put an https proxy in front"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this computer only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free port")
    parser.add_argument("--open", action="store_true", help="open the page in a browser")


def run(arguments: argparse.Namespace) -> None:
    run_server(create_app(), arguments.host, arguments.port, arguments.open)
