"""Files of plain text, of TimeML and of CoNLL-U."""

import re
from collections.abc import Iterator

from navytime.core.errors import InputError
from navytime.readers.decoding import decode
from navytime.readers.source import Entry, Source, fault
from navytime.readers.timeml import read_timeml

# On standard output, TimeML documents follow one another.
_NEXT_TIMEML = re.compile(rb"(?<=</TimeML>)\s*(?=<\?xml|<TimeML)")


def read_text(source: Source) -> Iterator[Entry]:
    yield source.entry(source.text())


def read_timeml_documents(source: Source) -> Iterator[Entry | InputError]:
    parts = _NEXT_TIMEML.split(source.whole())
    if len(parts) == 1:
        yield Entry(source.place, source.name, read_timeml(parts[0], source.name, source.skipped))
        return
    for number, part in enumerate(parts, 1):
        place = f"{source.place}, document {number}"
        try:
            document = read_timeml(part, f"{source.name}-{number}", source.skipped)
        except InputError as error:
            yield fault(place, error)
        else:
            yield Entry(place, document.id, document)


def read_conllu_documents(source: Source) -> Iterator[Entry]:
    from navytime.syntax.conllu_reader import read_conllu

    for document in read_conllu(decode(source.whole()), source.name):
        yield Entry(f"{source.place}, {document.id}", document.id, document)
