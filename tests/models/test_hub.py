"""The download, against a hub of the test's own on this machine."""

import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from ssrdesk.models import hub
from tests.helpers import run, stems


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        if self.server.weights is None or not self.path.endswith("model.safetensors"):
            return self.send_error(404)
        self.send_response(200)
        self.send_header("X-Repo-Commit", hub.DINO.revision)
        self.send_header("ETag", '"weights"')
        self.send_header("Content-Length", str(len(self.server.weights)))
        self.end_headers()
        return True

    def do_GET(self):
        if self.do_HEAD():
            self.wfile.write(self.server.weights)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.weights = [], None
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def new_computer(server, tmp_path):
    places = {"HF_HUB_CACHE": str(tmp_path / "hub"), "SSRDESK_MODELS": str(tmp_path / "models")}
    return os.environ | places | {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "NO_PROXY": "*"}


def test_a_failed_download_says_what_to_do_and_a_retry_works(server, new_computer, sample_folder, tmp_path):
    library = tmp_path / "library"
    failed = run(library, "index", sample_folder, env=new_computer)
    assert failed.returncode != 0
    assert "could not be downloaded" in failed.stderr
    assert "--model-folder" in failed.stderr
    assert run(library, "list").stdout.count("ok\t") == 11

    server.weights = (hub.download(hub.DINO) / "model.safetensors").read_bytes()
    assert run(library, "index", env=new_computer).returncode == 0

    server.requests.clear()
    run(library, "index", env=new_computer)
    found = run(library, "search", "--layout", "Vehicle", "--json", env=new_computer)
    assert stems(found.stdout)[0] == "motorcycle"
    assert server.requests == []


def test_a_download_reports_its_progress(server, new_computer):
    server.weights = bytes(30_000_000)
    script = "from ssrdesk.models import hub; hub.download(hub.DINO, print)"
    reports = subprocess.check_output(
        [sys.executable, "-c", script], env=new_computer, text=True
    ).splitlines()
    assert reports[-1] == "30000000 30000000"


def test_indexing_and_search_need_no_pytorch_and_send_no_telemetry(sample_folder, tmp_path):
    script = """
import os, sys
from ssrdesk.cli.main import main
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
assert main(["--library", sys.argv[1], "index", sys.argv[2]]) == 0
assert main(["--library", sys.argv[1], "search", "--layout", "Sky"]) == 0
assert not {"torch", "onnx", "sklearn", "huggingface_hub", "PySide6"} & sys.modules.keys()
assert os.environ["ORT_DISABLE_TELEMETRY"] == os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"
"""
    hub.ensure_built(hub.DINO)
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert (
        subprocess.run([sys.executable, "-c", script, tmp_path, sample_folder], env=environment).returncode
        == 0
    )
