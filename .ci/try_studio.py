"""Check that an installed studio has its page and starters, and can edit one."""

import json
import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open
command = [sys.executable, "-m", "renderer", "studio", "--no-browser", "--port", "0"]
with (
    TemporaryDirectory() as state,
    subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"XDG_STATE_HOME": state}
    ) as server,
):
    try:
        address = server.stdout.readline().strip()
        for path in ("", "page/main.js", "font", "drafts"):
            assert fetch(address + path).read()
        for text in json.load(fetch(address + "setup"))["starters"].values():
            body = json.dumps({"text": text, "edit": {"type": "Layers", "action": "add"}})
            answer = json.load(fetch(address + "view", body.encode()))
        assert len(answer["view"]["layers"]) > 1
    finally:
        server.terminate()
