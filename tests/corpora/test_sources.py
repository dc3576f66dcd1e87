import hashlib
import io
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from mwplib import InputError, paths
from mwplib.corpora import imdb, sources

FILE = "ai2/questions.txt"


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server of our own stands at the pinned address, and `data/` is empty."""
    (tmp_path / "served.txt").write_bytes(b"right")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/served.txt"
    monkeypatch.setitem(sources.manifest(), FILE, sources.Source(FILE, url, 5, hashlib.sha256(b"right").hexdigest()))
    (tmp_path / "notebooks").symlink_to(paths.bundled() / "notebooks")
    monkeypatch.setattr(paths, "project", lambda: tmp_path)
    monkeypatch.delenv("MWP_MIRROR", raising=False)
    monkeypatch.setattr("pooch.core.time.sleep", lambda seconds: None)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    stop(server)


def stop(server):
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once(server):
    assert sources.fetch(FILE).read_bytes() == b"right"
    stop(server)
    assert sources.fetch(FILE).read_bytes() == b"right"


def test_a_download_has_ordinary_permissions(server, tmp_path):
    assert sources.fetch(FILE).stat().st_mode == (tmp_path / "served.txt").stat().st_mode
    assert [path.name for path in (tmp_path / "data" / "ai2").iterdir()] == ["questions.txt"]


def test_a_download_is_tried_again_and_then_reports_its_status(server, tmp_path, monkeypatch):
    (tmp_path / "served.txt").unlink()
    with pytest.raises(InputError, match=r"in 3 tries \(HTTP 404"):
        sources.fetch(FILE)
    monkeypatch.setattr("pooch.core.time.sleep", lambda seconds: (tmp_path / "served.txt").write_bytes(b"right"))
    assert sources.fetch(FILE).read_bytes() == b"right"


def test_a_download_with_the_wrong_checksum_is_not_kept(server, tmp_path):
    (tmp_path / "served.txt").write_bytes(b"wrong")
    with pytest.raises(InputError, match=f"{FILE} .* wrong checksum"):
        sources.fetch(FILE)
    assert not (tmp_path / "data" / FILE).exists()


def test_with_no_network_the_command_says_which_file_why_and_what_to_do(server, mwp):
    stop(server)
    status, _, messages = mwp("run", "--profile", "cpu")
    assert status == 2
    assert all(part in messages for part in (FILE, "ConnectionError", "set MWP_MIRROR"))


@pytest.mark.parametrize(("content", "cause"), [(b"wrong", "wrong checksum"), (None, "MWP_MIRROR has no")])
def test_a_faulty_mirror_is_named(server, mwp, tmp_path, monkeypatch, content, cause):
    monkeypatch.setenv("MWP_MIRROR", str(tmp_path))
    if content:
        (tmp_path / "ai2").mkdir()
        (tmp_path / FILE).write_bytes(content)
    status, _, messages = mwp("run", "--profile", "cpu")
    assert status == 2
    assert all(part in messages for part in (FILE, cause, "served.txt"))


def test_only_the_labelled_training_reviews_are_read(tmp_path):
    reviews = {"train/pos/1.txt": b"Fine. So fine!<br />Fine.", "test/pos/1.txt": b"No.", "train/unsup/1.txt": b"Nor."}
    with tarfile.open(tmp_path / "reviews.tar.gz", "w:gz") as archive:
        for name, text in reviews.items():
            member = tarfile.TarInfo(f"aclImdb/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text))
    assert imdb.sentences(imdb.read_archive(tmp_path / "reviews.tar.gz")) == ["Fine.", "So fine!"]
