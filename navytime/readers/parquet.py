"""Parquet tables, a few rows at a time."""

from collections.abc import Iterator

from pyarrow.parquet import ParquetFile

from navytime.core.errors import InputError
from navytime.readers.columns import check_header
from navytime.readers.records import record_entries
from navytime.readers.source import MAX_UNPACKED, TOO_LONG, Entry, Source

BATCH_ROWS = 32


def read_parquet(source: Source) -> Iterator[Entry | InputError]:
    table = ParquetFile(source.seekable(), buffer_size=1 << 20, pre_buffer=False)
    # pandas stores an index that has no name as a column.
    names = [name for name in table.schema_arrow.names if not name.startswith("__index_level_")]
    check_header(names, source.columns)
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    if any(group.total_byte_size > MAX_UNPACKED * max(group.num_rows, 1) for group in groups):
        raise InputError(TOO_LONG)
    batches = table.iter_batches(BATCH_ROWS, columns=names, use_threads=False)
    rows = (row for batch in batches for row in batch.to_pylist())
    yield from record_entries(((f"row {n}", row) for n, row in enumerate(rows, 1)), source)
