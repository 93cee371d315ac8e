import re
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import Request

import pytest

from .server import ROOT, Server, fetch


def test_a_wheel_runs_the_whole_site_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    home = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", home]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True, capture_output=True)
    env = {
        "PYTHONPATH": str(home),
        "SPELBORDET_DATA": str(tmp_path / "data"),
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    where = [sys.executable, "-c", "from spelbordet.paths import ROOT; print(ROOT)"]
    assert subprocess.check_output(where, env=env, cwd=tmp_path, text=True).startswith(str(home))

    with Server(tmp_path / "log", env, [str(home / "bin/spelbordet")], cwd=tmp_path) as server:
        page = fetch(Request(server.url, headers={"Accept-Language": "sv"})).read().decode()
        assert "Spela mot datorn" in page
        assets = re.findall(r'"(/static/[^"]+)"', page)
        assert len(assets) > 4
        for asset in assets:
            assert "immutable" in fetch(server.url + asset).headers["Cache-Control"]
        [script] = (asset for asset in assets if "/site." in asset)
        imported = re.findall(r'"(\.\./[^"]+)"', fetch(server.url + script).read().decode())
        assert len(imported) > 4
        for module in imported:
            headers = fetch(urljoin(server.url + script, module)).headers
            assert "immutable" in headers["Cache-Control"]
        with pytest.raises(HTTPError) as missing:
            fetch(f"{server.url}/nowhere/")
        assert "Nothing here" in missing.value.read().decode()
