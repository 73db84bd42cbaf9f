"""A small LMS for tests: `scorm-again` validates each call in the browser, and commits to this server."""

import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

PLAYER = """<!doctype html><html lang="en"><title>LMS</title><link rel="icon" href="data:,">
<script src="/runtime.js"></script>
<script>
  window.API = new Scorm12API({ lmsCommitUrl: "/commit", logLevel: 5, throttleCommits: false });
  API.loadFromJSON(%(stored)s);
  window.calls = [];
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const call = API[name].bind(API);
    API[name] = (...given) => {
      const reply = call(...given);
      calls.push({ name, given, error: API.LMSGetLastError() });
      return reply;
    };
  }
</script>
<body style="margin: 0"><iframe title="Activity" src="/package/%(start)s" style="border: 0; width: 100%%; height: 98vh">
</iframe>"""


class Host:
    def __init__(self, package, runtime):
        with zipfile.ZipFile(package) as archive:
            self.files = {f"/package/{name}": archive.read(name) for name in archive.namelist()}
        self.files["/runtime.js"] = runtime.read_bytes()
        manifest = ElementTree.fromstring(self.files["/package/imsmanifest.xml"])
        wanted = manifest.find(".//{*}item").get("identifierref")
        self.start = manifest.find(f".//{{*}}resource[@identifier='{wanted}']").get("href")
        self.records, self.is_failing = {}, False
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def address(self, student, credit="credit"):
        return f"http://127.0.0.1:{self.server.server_port}/?student={student}&credit={credit}"

    def player(self, student, credit):
        kept = self.records.get(student, {"core": {}})
        core = {key: kept["core"][key] for key in ("lesson_status", "score") if key in kept["core"]}
        core |= {"student_id": student, "credit": credit}
        stored = {"cmi": {"core": core, "suspend_data": kept.get("suspend_data", "")}}
        return (PLAYER % {"stored": json.dumps(stored), "start": self.start}).encode()

    def commit(self, body):
        if not self.is_failing:
            self.records[body["cmi"]["core"]["student_id"]] = body["cmi"]
        return json.dumps({"result": not self.is_failing, "errorCode": 101 if self.is_failing else 0}).encode()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


def _handler(host):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            if address.path == "/":
                self.reply(host.player(**dict(parse_qsl(address.query))))
            else:
                self.reply(host.files[address.path])

        def do_POST(self):
            self.reply(host.commit(json.loads(self.rfile.read(int(self.headers["Content-Length"])))))

        def reply(self, content):
            self.send_response(200)
            self.send_header("Content-Type", "text/javascript" if self.path.endswith(".js") else "text/html")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    return Handler
