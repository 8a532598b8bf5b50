"""Notice text that is plainly not English, on which every answer would be wrong."""

SAMPLE = 1000
FEWEST_LETTERS = 60
# English words that its neighbours lack. In English prose, about one word in five is among them.
_COMMON_WORDS = frozenset(
    "the of and to that it with from by at this his she they were has have had been are which "
    "would not you".split()
)


def is_foreign(text: str) -> bool:
    words = text[:SAMPLE].lower().split()
    if 20 * sum(word in _COMMON_WORDS for word in words) >= len(words):
        return False
    if sum(map(str.isalpha, text[:SAMPLE])) < FEWEST_LETTERS:
        return False
    # Slow to load, so it is asked only about the few texts in doubt, such as lists and headlines.
    import py3langid

    return bool(py3langid.classify(text[:SAMPLE].lower())[0] != "en")
