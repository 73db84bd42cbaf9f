import argparse
from pathlib import Path

from dendrograde.saving import refuse_to_overwrite, save
from exercises.files.errors import InputError, quoted, suggestion

EXAMPLES = """examples:
  dendrograde init
  dendrograde init --list
  dendrograde init upgma --out homework.yaml"""
_PACKAGE = Path(__file__).parent.parent
TEMPLATE = _PACKAGE / "config_template.yaml"
_EXAMPLE_FOLDERS = (_PACKAGE / "examples", _PACKAGE.parent / "examples")  # in a wheel, and in the source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("example", nargs="?", metavar="EXAMPLE", help="the example to start from")
    parser.add_argument("--list", action="store_true", help="name the examples, and write nothing")
    parser.add_argument("--out", type=Path, default=Path("config.yaml"), metavar="FILE", help="default: config.yaml")


def run(arguments: argparse.Namespace) -> None:
    if arguments.list:
        for name, text in example_configs().items():
            print(f"{name:16} {text.splitlines()[0].removeprefix('# ')}")
        return
    text = _example(arguments.example) if arguments.example else TEMPLATE.read_text("utf-8")
    refuse_to_overwrite(arguments.out)
    save(arguments.out, text.encode())
    print(f"Wrote {arguments.out}. Edit it, then run:")
    print(f"  dendrograde generate {arguments.out} --roster roster.csv --out set")
    if not arguments.example:
        print("For other kinds of exercise, see: dendrograde init --list")


def example_configs() -> dict[str, str]:
    """The text of each, by name. The folder also holds problems and an answer, which are not configs."""
    folder = next(folder for folder in _EXAMPLE_FOLDERS if folder.is_dir())
    texts = {path.stem: path.read_text("utf-8") for path in sorted(folder.glob("*.yaml"))}
    return {name: text for name, text in texts.items() if "\nexercises:" in text}


def _example(typed: str) -> str:
    configs, name = example_configs(), Path(typed).stem.lower()
    if name not in configs:
        fix = f"{suggestion(name, configs)} To name the new file, use --out."
        raise InputError(f"There is no example {quoted(typed)}.", fix)
    return configs[name]
