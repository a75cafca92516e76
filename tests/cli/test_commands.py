import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from ssrdesk import __version__
from ssrdesk.cli.main import main
from tests.helpers import command, run, stems, write_photo


@pytest.fixture
def ssrdesk(library_folder, capsys):
    """Runs a command in this process, and gives its exit status, output and messages."""

    def call(*arguments):
        status = main(["--library", str(library_folder), *map(str, arguments)])
        return status, *capsys.readouterr()

    return call


def test_index_says_what_it_did_and_exits_0_despite_failures(tmp_path):
    write_photo(tmp_path / "photos/good.jpg", 1)
    (tmp_path / "photos/bad.jpg").touch()
    done = run(tmp_path / "library", "index", tmp_path / "photos")
    assert (done.returncode, done.stdout) == (0, "")
    assert "bad.jpg: the file is empty" in done.stderr
    assert "Indexed 1 photo " in done.stderr
    assert "1 failed" in done.stderr


def test_search_stops_where_the_matches_stop_unless_top_is_given(ssrdesk):
    assert stems(ssrdesk("search", "--layout", "people:FACE@all", "--json")[1]) == ["astronaut"]
    assert len(stems(ssrdesk("search", "--layout", "People:Face@all", "--json", "--top", 5)[1])) == 5


def test_search_prints_score_and_path(ssrdesk, sample_folder):
    score, path = ssrdesk("search", "--layout", "People:Face")[1].split("\t")
    assert (0.5 <= float(score) <= 1, path) == (True, f"{sample_folder / 'astronaut.jpg'}\n")


def test_a_query_that_nothing_matches_says_so(ssrdesk):
    assert ssrdesk("search", "--layout", "Water:Pool") == (
        0,
        "",
        "No photo matches. --top N shows the nearest.\n",
    )


def test_a_relative_example_is_left_out_of_the_results(ssrdesk, sample_folder, monkeypatch):
    monkeypatch.chdir(sample_folder)
    found = stems(ssrdesk("search", "--like", "cat.jpg", "--json", "--top", 20)[1])
    assert len(found) == 10
    assert "cat" not in found


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", "--layout", "Skye@top"], "Did you mean Sky?"),
        (["search"], "Say what to look for"),
        (["search", "--like", "nowhere.jpg"], "Cannot read nowhere.jpg"),
        (["search", "--keyword", "shading"], "no keyword 'shading'"),
        (["search", "--layout", "Sky", "--top", "0"], "above 0"),
        (["search", "--layout", "Sky", "--engine", "magic"], "no engine named 'magic'"),
        (["search", "--since", "01/02/2024"], "Write it as 2024-08-31"),
        (["search", "--batch", "nowhere.jsonl"], "Cannot read nowhere.jsonl"),
        (["search", "--folder", "nowhere"], "no folder nowhere"),
        (["index", "nowhere"], "does not exist"),
        (["serach", "--layout", "Sky"], "Did you mean search?"),
    ],
)
def test_a_mistake_gets_one_clear_line(ssrdesk, arguments, message):
    status, output, messages = ssrdesk(*arguments)
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert message in messages


def test_a_malformed_expression_is_shown_with_the_place(ssrdesk):
    status, _, messages = ssrdesk("search", "--layout", "Sky@top Water@bottom")
    assert (status, messages.splitlines()[1:]) == (2, ["  Sky@top Water@bottom", "          ^"])


def test_a_batch_goes_on_after_a_bad_line(library_folder, sample_folder):
    like = json.dumps({"like": [str(sample_folder / "flower.jpg")], "layout": "Animal@left"})
    lines = ['{"layout": "Vehicle"}', '{"layout": "Skye"}', "not json", '{"layuot": 1}', "[]", like]
    done = run(library_folder, "search", "--batch", "-", "--top", 1, input="\n".join(lines))
    answers = done.stdout.splitlines()
    assert done.returncode == 0
    assert [stems(answer) for answer in answers] == [["motorcycle"], [], [], [], [], ["flower-right"]]
    assert ["error" in json.loads(answer) for answer in answers] == [False, True, True, True, True, False]


def test_a_batch_as_notepad_saves_it(ssrdesk, tmp_path):
    (tmp_path / "clean").write_text('{"layout": "Sky"}\n{"keywords": ["flower"]}\n')
    (tmp_path / "saved").write_bytes(b'\xef\xbb\xbf{"Layout": " sky "}\r\n\r\n  {"keywords": "Flower"}  ')
    (tmp_path / "wide").write_text('{"layout": "Sky"}', "utf-16")
    assert ssrdesk("search", "--batch", tmp_path / "saved") == ssrdesk(
        "search", "--batch", tmp_path / "clean"
    )
    assert "not UTF-8" in ssrdesk("search", "--batch", tmp_path / "wide")[1]


def test_icons(ssrdesk):
    listed = ssrdesk("icons")[1].splitlines()
    assert (len(listed), listed[:2]) == (134, ["People", "People:Child"])


def test_list(ssrdesk, sample_folder):
    listed = {entry["path"]: entry for entry in map(json.loads, ssrdesk("list", "--json")[1].splitlines())}
    cat = listed[str(sample_folder / "cat.jpg")]
    known = {"state": "ok", "error": None, "width": 451, "height": 300, "latitude": None, "rating": None}
    assert cat.items() >= (known | {"caption": None, "tags": [], "albums": []}).items()
    assert cat["taken"].startswith("2023-11-1")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_file_names_stay_text(ssrdesk, tmp_path):
    odd = write_photo(tmp_path / "odd" / os.fsdecode(b"caf\xe9 \x1b[31m'%@\n.jpg"), 1)
    ssrdesk("index", odd.parent)
    assert str(odd) in [json.loads(line)["path"] for line in ssrdesk("list", "--json")[1].splitlines()]
    assert r"caf\udce9 \x1b[31m'%@\n.jpg" in ssrdesk("list")[1]


def test_explain_draws_the_icon_map_and_never_overwrites_a_photo(ssrdesk, sample_folder, tmp_path):
    for _ in range(2):
        status, output, _ = ssrdesk("explain", sample_folder / "cat.jpg", "--out", tmp_path / "map.png")
        assert (status, output.split()[0]) == (0, "Animal:Cat")
    with Image.open(tmp_path / "map.png") as drawn:
        assert (drawn.format, drawn.size) == ("PNG", (1000, 665))
    original = shutil.copy(sample_folder / "cat.jpg", tmp_path / "cat.jpg")
    assert ssrdesk("explain", original, "--out", original)[0] == 2
    assert original.read_bytes() == (sample_folder / "cat.jpg").read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_enter_pauses_and_resumes_in_a_terminal(tmp_path):
    for seed in range(100):
        write_photo(tmp_path / f"photos/{seed}.jpg", seed)
    terminal, side = os.openpty()
    arguments = command(tmp_path / "library", "index", tmp_path / "photos", "--workers", 1)
    with subprocess.Popen(arguments, stdin=side, stderr=side, env=os.environ | {"COLUMNS": "120"}) as process:
        os.close(side)
        for awaited in (b"of 100 \xc2\xb7 paused \xc2\xb7 Enter to resume", b"Indexed 100 photos"):
            os.write(terminal, b"\n")
            shown = b""
            while awaited not in shown:
                shown += os.read(terminal, 4096)
    os.close(terminal)
    assert process.returncode == 0


def test_version_and_doctor(tmp_path, sample_folder):
    assert run(tmp_path / "none", "--version").stdout == f"ssrdesk {__version__}\n"
    report = dict(line.split("\t") for line in run(tmp_path / "none", "doctor").stdout.splitlines())
    assert (report["Catalog"], report["HEIC"].split()[0]) == (str(tmp_path / "none"), "pillow_heif")
    assert "size\t451x300" in run(tmp_path / "none", "doctor", sample_folder / "cat.jpg").stdout
    assert not (tmp_path / "none").exists()


def test_trying_it_on_the_samples(tmp_path):
    assert "Indexed 9 photos" in run(tmp_path, "--samples", "index").stderr


def test_only_index_and_the_window_copy_the_samples(tmp_path, capsys):
    assert main(["--library", str(tmp_path), "--samples", "search", "--layout", "Sky"]) == 2
    assert "ssrdesk --samples index" in capsys.readouterr().err
    assert not (tmp_path / "photos").exists()


@pytest.mark.parametrize(
    "line",
    ['{"like": "\\ud800.jpg"}', '{"folder": "\\ud800"}', "x" * 2_500_000],
    ids=["like", "folder", "long"],
)
def test_no_line_ends_a_batch(ssrdesk, tmp_path, line):
    (tmp_path / "batch").write_text(line + '\n{"layout": "People:Face"}\n')
    status, output, _ = ssrdesk("search", "--batch", tmp_path / "batch")
    bad, good = output.splitlines()
    assert (status, json.loads(bad)["error"][:7], stems(good)) == (0, "Line 1:", ["astronaut"])


def test_every_search_says_when_some_photos_await_indexing(ssrdesk, sample_folder, tmp_path):
    ssrdesk("set", sample_folder / "cat.jpg", "--rotate", 90)
    (tmp_path / "batch").write_text('{"layout": "Sky"}\n{"layout": "Food"}\n')
    for query in (["--layout", "Sky"], ["--batch", tmp_path / "batch"]):
        assert ssrdesk("search", *query)[2] == "Searched 10 of 11 photos; the rest await indexing.\n"
    assert "the rest await indexing" in ssrdesk("search", "--category", "People")[2]


def test_a_place_south_of_the_equator(ssrdesk, sample_folder):
    assert ssrdesk("set", sample_folder / "cat.jpg", "--place", "-33.87,151.21")[0] == 0
    assert stems(ssrdesk("search", "--country", "Australia", "--json")[1]) == ["cat"]


def test_an_icon_cannot_be_made_from_a_box_that_is_also_wrong(ssrdesk, sample_folder):
    cat = sample_folder / "cat.jpg"
    assert ssrdesk("teach", "Chelsea", cat, "--wrong", cat)[0] == 2
    assert "Chelsea" not in ssrdesk("icons")[1]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_to_a_full_disk_gets_one_line(library_folder):
    with open("/dev/full", "w") as full:
        done = subprocess.run(command(library_folder, "list"), stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
