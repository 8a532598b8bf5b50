import subprocess

import pytest

from navytime import InputError
from navytime.corpora.catalogue import _FOLDERS
from navytime.corpora.download import PinnedFiles, checksum, fetch, files_below, sources


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A local repository that stands in for GitHub, and has moved on since the pinned commit."""
    monkeypatch.setenv("NAVYTIME_MIRROR", tmp_path.as_uri())
    monkeypatch.setenv("NAVYTIME_DATA", str(tmp_path / "data"))
    repository = tmp_path / "owner" / "corpus"
    for name in ("part-0/a.tml", "part-1/b.tml", "other/c.tml"):
        (repository / name).parent.mkdir(parents=True)
        (repository / name).write_text(name)

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=repository, text=True)

    git("init")
    git("config", "uploadpack.allowFilter", "true")
    git("add", ".")
    git("commit", "-m", "Pinned")
    patterns = ["part-[01]/*.tml"]
    pinned = PinnedFiles(
        "owner/corpus",
        git("rev-parse", "HEAD").strip(),
        patterns,
        checksum(repository.glob(patterns[0])),
    )
    (repository / "part-0/a.tml").write_text("changed")
    git("commit", "-am", "Later")
    return pinned


def test_the_pinned_files_are_downloaded_once(source):
    said = []
    folder = fetch("news/train", said.append, source)
    assert {file.name: file.read_text() for file in folder.iterdir()} == {
        "a.tml": "part-0/a.tml",
        "b.tml": "part-1/b.tml",
    }
    assert fetch("news/train", said.append, source) == folder
    assert len(said) == 1


def test_a_single_file(source, tmp_path):
    expected = checksum([tmp_path / "owner/corpus/other/c.tml"])
    file = fetch("news/c.tml", print, source._replace(patterns=["other/c.tml"], sha256=expected))
    assert file.read_text() == "other/c.tml"


def test_files_that_keep_their_paths(source):
    folder = fetch("upstream/example.org", print, source._replace(keep_paths=True))
    assert (folder / "part-0/a.tml").read_text() == "part-0/a.tml"
    assert len(files_below(folder)) == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"sha256": "0"}, "checksum"), ({"repository": "owner/gone"}, "git fetch")],
)
def test_a_failure_leaves_nothing_and_says_what_to_put_where(source, tmp_path, change, cause):
    with pytest.raises(InputError, match=rf"{cause}.*part-\[01\].*{source.commit}, into .*news"):
        fetch("news", print, source._replace(**change))
    assert list((tmp_path / "data").iterdir()) == []


def test_every_named_corpus_has_a_source():
    assert {folder for folders in _FOLDERS.values() for folder in folders} <= sources().keys()


def test_the_checksums_are_those_of_the_corpora(data):
    for name, source in sources().items():
        assert checksum(files_below(data / name)) == source.sha256, name
