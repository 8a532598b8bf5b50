"""Cut text into words and marks, as the English Web Treebank does.

One pattern reads the text once. All that can fail after reading ahead is bounded, so the time
is linear.
"""

import re

import numpy as np

MAX_WORD = 100

# Typographic variants, as the treebank spells them.
_PLAIN_CHARACTERS = dict(zip("“”„‘’`–‑‐", "\"\"\"'''---", strict=True))
_PLAIN_WORDS = {"''": '"', "—": "--", "_": "--", "…": "..."}

# These keep their full stop in any case. None is a word without it.
_ABBREVIATIONS = """
    mr mrs ms messrs dr drs prof jr sr st mt ft gov govs sen sens reps rev hon pres supt insp det
    gen lt col maj capt sgt cpl pvt adm cmdr brig atty esq
    inc corp co cos ltd bros dept univ assn ave blvd rd
    jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri
    etc vs v cf viz approx ibid ph.d pp vol vols
    ariz calif colo conn fla ga kan kans ky md mich minn mont neb nev okla tenn va vt wis wyo
    cir supp stat cert al seq
""".split()
# These do so only with this capital.
_CAPITALISED = "Rep Mar Ala Ark Del Ill Ind La Mass Miss Mo Ore Pa Tex Wash Ct App Fed Id".split()
# And these only before a number.
_BEFORE_NUMBER = """
    no nos art sec fig ch para ex ext op ed id n p c ca b d r est mar mon
""".split()
_PREFIXES = """
    anti arch co counter de e ex inter intra macro micro mid mini mis multi neo non over pan post
    pre pro pseudo quasi re semi socio sub trans ultra un under
""".split()
_UNITS = "am pm a\\.m\\. p\\.m\\. k m b bn mn km cm mm kg mg lbs? ft mph kph [kmgt]b hrs? mins?"
_NEGATED = "do|does|did|is|are|was|were|has|have|had|could|would|should"

# Controls, and marks that have no width, count as white space.
_GAP = r"\s\x00-\x1f\x7f-\x9f\ufeff\u200b-\u200f\u2060\ud800-\udfff"
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\xad])"
_CLITIC = r"(?i:n't|'(?:s|m|d|re|ve|ll))\b"
_PART = rf"(?:(?!(?i:n't)\b){_LETTER}){{1,{MAX_WORD}}}+"
# What stays inside a word: "O'Neill", "AT&T", "main.py", "3.5", "1,000", "9:30".
_JOINT = (
    rf"(?!{_CLITIC})'(?=[^\W\d])|_|(?<=[A-Z])&(?=[A-Z])|\.(?=[a-z\d])|(?<=\d),(?=\d{{3}}(?!\d))"
    r"|(?<=\d):(?=\d\d)"
)
_DOTTED = "|".join(map(re.escape, _ABBREVIATIONS))

# The first that matches is taken.
_KINDS = {
    "first half of a fused pair": (
        rf"(?i:can(?=not\b)|(?:gon|wan)(?=na\b)|got(?=ta\b)|(?:{_NEGATED})(?=nt\b))"
    ),
    "plain word or comma, the commonest by far": rf"[A-Za-z]{{1,{MAX_WORD}}}+(?=,?\s)|,",
    "web address": rf"(?:https?://|www\.)[^{_GAP}<>\"]{{0,300}}[\w/=]",
    "mail address": r"\w[\w.+-]{0,63}+@\w[\w.-]{0,100}\w",
    "abbreviation without its last stop": r"(?:[A-Z]\.){1,8}[A-Z](?![\w.])",
    "abbreviation": (
        rf"(?:(?:[A-Za-z]\.){{1,8}}[A-Za-z]|[A-Z]|(?i:{_DOTTED})|{'|'.join(_CAPITALISED)})"
        r"\.(?![a-z]|\.\.)"
    ),
    "abbreviation before a number": (
        rf"(?:(?i:{'|'.join(_BEFORE_NUMBER)})|Wed|Sat|Sun)\.(?=\s{{0,9}}\d)"
    ),
    "clitic": _CLITIC,
    "year without its century": r"(?<!\w)'\d\ds?\b(?!')",
    "date or telephone number": (
        r"(?:\d{4}-\d\d-\d\d(?:T[\d:.]{4,15}(?<=\d)Z?)?|\d\d?-\d\d?-\d{4}|(?:\d{3}-){2}\d{4}"
        r"|\d{1,4}(?:/\d{1,4}){1,2})\b"
    ),
    "number before a unit": rf"\d[\d.,:]{{0,20}}+(?<=\d)(?=(?i:{'|'.join(_UNITS.split())})(?!\w))",
    "currency": r"[A-Z]{1,2}\$",
    "word or number": (
        rf"(?i:(?:{'|'.join(_PREFIXES)})-){{0,2}}{_PART}(?:(?:{_JOINT}){_PART}){{0,8}}"
    ),
    "fraction": r"(?<![\w.])\.\d{1,20}",
    "smiley": r"(?<!\S)[:;]-?[()](?!\S)",
    "run of marks": rf"[.!?]{{1,{MAX_WORD}}}|''|"
    + "|".join(rf"\{mark}{{2,{MAX_WORD}}}" for mark in "-*=_<>~#+"),
    "any other mark": ".",
}
_TOKEN = re.compile(rf"(?=[^{_GAP}])({'|'.join(_KINDS.values())})")


def plain_spelling(word: str) -> str:
    """One spelling for all the ways to type a quotation mark or a dash."""
    word = _plain_characters(word)
    return _PLAIN_WORDS.get(word, word)


def _plain_characters(text: str) -> str:
    """Letter for letter, so offsets hold. `str.translate` is far slower outside ASCII."""
    for variant, plain in _PLAIN_CHARACTERS.items():
        text = text.replace(variant, plain)
    return text


def tokenize(text: str) -> tuple[list[str], list[int], list[int]]:
    """The tokens in plain spelling, where each starts, and where each ends.

    >>> tokenize("Dr. Lee wasn’t re-elected.")[0]
    ['Dr.', 'Lee', 'was', "n't", 're-elected', '.']
    """
    # Gaps and tokens in turn.
    pieces = _TOKEN.split(_plain_characters(text))
    edges = np.fromiter(map(len, pieces), dtype=np.intp, count=len(pieces)).cumsum()
    words = pieces[1::2]
    return list(map(_PLAIN_WORDS.get, words, words)), edges[:-1:2].tolist(), edges[1::2].tolist()
