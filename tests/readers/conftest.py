from pathlib import Path

import pytest

from navytime import Columns, InputError
from navytime.readers.inputs import read_entries


@pytest.fixture
def opened(tmp_path):
    """The documents in a file, with each fault as a string. Without `content`, one of inputs/."""

    def opened(name, content=None, **columns):
        path = Path(__file__).parent / "inputs" / name if content is None else tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [
            str(entry) if isinstance(entry, InputError) else entry.document
            for entry in read_entries(path, Columns(**columns))
        ]

    return opened
