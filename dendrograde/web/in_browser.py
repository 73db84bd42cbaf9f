"""The door that `assets/worker.js` calls, with JSON in and out."""

import json
from importlib.resources import files

from dendrograde.web.bank import BANK_FILE, drawn_from
from dendrograde.web.handlers import handlers, request_from
from exercises.files.errors import InputError

_HANDLERS = handlers(lambda settings: drawn_from(json.loads((files(__package__) / BANK_FILE).read_bytes()), settings))


def respond(name: str, request: str) -> str:
    try:
        return json.dumps(_HANDLERS[name](request_from(json.loads(request))))
    except InputError as error:
        return json.dumps({"error": str(error)})
