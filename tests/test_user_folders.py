import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux follows the XDG specification")
@pytest.mark.parametrize("value", ["", "relative"])
def test_an_empty_or_relative_xdg_folder_means_the_default(tmp_path, photos, value):
    home, working = tmp_path / "home", tmp_path / "working"
    working.mkdir()
    variables = dict.fromkeys(["XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"], value)
    environment = os.environ | variables | {"HOME": str(home)}
    subprocess.run(
        [sys.executable, "-m", "ssrdesk", "index", photos], env=environment, cwd=working, check=True
    )
    assert (home / ".local/share/ssrdesk/catalog.sqlite").exists()
    assert (home / ".cache/ssrdesk/library/previews.sqlite").exists()
    assert not list(working.iterdir())
