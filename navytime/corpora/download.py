"""Fetch a missing corpus from its pinned source, and verify it.

git does the fetching because it can take a few paths of one commit: the largest source is over
500 MB whole.
"""

import hashlib
import os
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from navytime.core.errors import InputError
from navytime.core.resources import data_folder

# Seconds without progress before git gives up.
PATIENCE = 30


class PinnedFiles(NamedTuple):
    """The files that match `patterns` at a `commit` of a GitHub `repository`.

    They go side by side into one folder, unless they `keep_paths`.
    """

    repository: str
    commit: str
    patterns: list[str]
    sha256: str
    keep_paths: bool = False


def sources() -> dict[str, PinnedFiles]:
    """By the folder or file that each fills."""
    listed = tomllib.loads(Path(__file__).with_name("sources.toml").read_text(encoding="utf-8"))
    return {folder: PinnedFiles(**source) for folder, source in listed.items()}


def checksum(files: Iterable[Path]) -> str:
    """One hash of the files' names and contents, whatever their line endings."""
    digest = hashlib.sha256()
    for file in sorted(files, key=lambda file: (file.name, file.as_posix())):
        digest.update(file.name.encode() + b"\0" + file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def files_below(path: Path) -> list[Path]:
    """`path` if it is a file, or else the files at any depth below it."""
    return [path] if path.is_file() else [file for file in path.rglob("*") if file.is_file()]


def fetch(name: str, say: Callable[[str], None], source: PinnedFiles | None = None) -> Path:
    """The folder or file `name` under the data folder, downloaded first if it is missing.

    `NAVYTIME_MIRROR` names a place to use instead of GitHub.
    """
    path = data_folder() / name
    if path.is_file() or (path.is_dir() and any(path.iterdir())):
        return path
    source = source or sources()[name]
    folder = path.parent if _is_one_file(source, path) else path
    url = f"{os.environ.get('NAVYTIME_MIRROR', 'https://github.com')}/{source.repository}"
    say(f"downloading {name} from {url}")
    try:
        _download(url, source, path)
    except (OSError, InputError) as error:
        files = "and folders" if source.keep_paths else ", ".join(source.patterns)
        raise InputError(
            f"cannot download {name} ({error}). Put the files {files} of "
            f"{url}, commit {source.commit}, into {folder}, or set NAVYTIME_DATA to a folder "
            f"that has {name}"
        ) from None
    return path


def _is_one_file(source: PinnedFiles, path: Path) -> bool:
    return bool(path.suffix) and not source.keep_paths


def _download(url: str, source: PinnedFiles, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".download-") as scratch:
        checkout, fresh = Path(scratch, "checkout"), Path(scratch, "fresh")
        checkout.mkdir()
        fresh.mkdir()
        _git(checkout, "init")
        _git(checkout, "remote", "add", "origin", url)
        _git(checkout, "sparse-checkout", "set", "--no-cone", *(f"/{p}" for p in source.patterns))
        _git(checkout, "fetch", "--depth=1", "--filter=blob:none", "origin", source.commit)
        _git(checkout, "checkout", source.commit)
        for pattern in source.patterns:
            for file in checkout.glob(pattern):
                target = fresh / (file.relative_to(checkout) if source.keep_paths else file.name)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(file, target)
        if checksum(files_below(fresh)) != source.sha256:
            raise InputError("the files do not match their checksum")
        if path.exists():
            path.rmdir()
        (fresh / path.name if _is_one_file(source, path) else fresh).rename(path)


def _git(folder: Path, *arguments: str) -> None:
    # A hook or an editor may have pointed git at another repository.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    }
    settings = {
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_HTTP_LOW_SPEED_LIMIT": "1",
        "GIT_HTTP_LOW_SPEED_TIME": str(PATIENCE),
    }
    result = subprocess.run(
        ["git", *arguments], cwd=folder, env=inherited | settings, capture_output=True, text=True
    )
    if result.returncode:
        reasons = [
            line for line in result.stderr.splitlines() if line.startswith(("fatal", "error"))
        ]
        raise InputError(f"git {arguments[0]}: {reasons[0] if reasons else 'failed'}")
