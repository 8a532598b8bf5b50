import pytest

from navytime.anchors.neural.vectors import COMMON_WORDS, read_vectors
from navytime.core.errors import InputError


@pytest.fixture
def read(tmp_path):
    def vectors_of(text, wanted=()):
        (tmp_path / "glove.txt").write_bytes(text.encode())
        return {k: row.tolist() for k, row in read_vectors(tmp_path / "glove.txt", wanted).items()}

    return vectors_of


@pytest.mark.parametrize(
    "text",
    [
        "the 1 2\ncafé -0.5 1e1",
        "\ufeffthe\t1\t2 \r\n\r\ncafé\t-0.5\t10\r\n",
        "3 2\nThe 1 2\nthe 7 7\ncafé -0.5 10\n",
    ],
    ids=["glove", "windows", "word2vec"],
)
def test_ways_to_write_the_same(read, text):
    assert read(text) == {"the": [1, 2], "café": [-0.5, 10]}


def test_rare_words_are_kept_only_if_wanted(read):
    lines = [f"w{number} 1 2" for number in range(COMMON_WORDS + 10)]
    vectors = read("\n".join([*lines, "zebra 3 4"]), {"zebra"})
    assert (len(vectors), vectors["zebra"]) == (COMMON_WORDS + 1, [3, 4])


@pytest.mark.parametrize("line", ["of 1", "of one two", "of nan 1"])
def test_a_bad_line_is_named(read, line):
    with pytest.raises(InputError, match=r"glove\.txt: line 2: expected a word and then 2 numbers"):
        read(f"the 1 2\n{line}\n")


def test_an_empty_file_is_refused(read):
    with pytest.raises(InputError, match="no vectors"):
        read("\n")
