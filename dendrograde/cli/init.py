import argparse
from pathlib import Path

from dendrograde.saving import refuse_to_overwrite, save

EXAMPLES = """examples:
  dendrograde init
  dendrograde init --out exam.yaml"""
TEMPLATE = Path(__file__).parent.parent / "config_template.yaml"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("config.yaml"), metavar="FILE", help="default: config.yaml")


def run(arguments: argparse.Namespace) -> None:
    refuse_to_overwrite(arguments.out)
    save(arguments.out, TEMPLATE.read_bytes())
    print(f"Wrote {arguments.out}. Edit it, then run:")
    print(f"  dendrograde generate {arguments.out} --roster roster.csv --out set")
