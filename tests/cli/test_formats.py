import json
from importlib.util import find_spec

import pytest

from tests.helpers import SHARED, needs_shared, run


@needs_shared
def test_every_format_indexes_and_lists_as_exiftool_reads_it(tmp_path):
    folder = (SHARED / "data/formats").resolve()
    assert "1 other file skipped" in run(tmp_path, "index", folder).stderr
    listed = {
        entry["path"]: entry for entry in map(json.loads, run(tmp_path, "list", "--json").stdout.splitlines())
    }
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        entry = listed.pop(str(folder / name))
        if name.endswith(".jxl") and not find_spec("pillow_jxl"):
            assert "jxl extra" in entry["error"]
            continue
        assert entry["state"] == "ok", name
        for key, value in expected.items():
            if key == "tags":
                assert sorted(entry[key]) == sorted(value), name
            else:
                assert entry[key] == (
                    pytest.approx(value, abs=1e-4) if isinstance(value, float) else value
                ), name
    assert not listed
