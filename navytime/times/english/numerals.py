"""Rules for numbers, in digits and in words."""

from fractions import Fraction

from navytime.times.rules import rule, shape, words

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()
_SMALL_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth""".split()
TENS = dict(
    zip(
        "twenty thirty forty fifty sixty seventy eighty ninety".split(),
        range(20, 100, 10),
        strict=True,
    )
)

small_numbers = words("small_number", "spelled", {w: n for n, w in enumerate(_SMALL, 1)} | TENS)
scales = words("scale", "scale", {"dozen": 12, "hundred": 100, "thousand": 1000})
large_scales = words("large_scale", "large_scale", {"million": 10**6, "billion": 10**9})
small_ordinals = words(
    "small_ordinal",
    "ordinal",
    {word: number for number, word in enumerate(_SMALL_ORDINALS, 1)}
    | {"twentieth": 20, "thirtieth": 30},
)
fractions = words(
    "fraction",
    "fraction",
    {
        "a|one -? half": Fraction(1, 2),
        "½": Fraction(1, 2),
        "a|one -? quarter": Fraction(1, 4),
        "¼": Fraction(1, 4),
        "three -? quarters": Fraction(3, 4),
        "¾": Fraction(3, 4),
    },
)


@rule("spelled", "{tens:spelled} -? {units:spelled}")
def tens_and_units(tens: int, units: int) -> int | None:
    return tens + units if tens in TENS.values() and units < 10 else None


@rule("spelled", "a|{count:spelled} {scale}")
def multiple(scale: int, count: int = 1) -> int | None:
    return count * scale if count < scale else None


@rule("spelled", "{large:spelled} and? {rest:spelled}")
def hundreds_and_rest(large: int, rest: int) -> int | None:
    room = 1000 if large % 1000 == 0 else 100 if large % 100 == 0 else 0
    return large + rest if rest < room else None


@rule("ordinal", "{tens:spelled} -? {units:ordinal}")
def compound_ordinal(tens: int, units: int) -> int | None:
    return tens + units if tens in TENS.values() and units < 10 else None


@shape("ordinal", r"(?P<digits>0?[1-9]|[1-9]\d)(?:st|nd|rd|th)")
def ordinal_in_digits(digits: str) -> int:
    return int(digits)


@shape("two_digits", r"(?P<digits>\d\d?)")
def one_or_two_digits(digits: str) -> int:
    return int(digits)


@shape("number", r"(?P<digits>(?:\d{1,6}|\d{1,3}(?:,\d{3}){1,2})(?:\.\d{1,3})?)")
def number_in_digits(digits: str) -> Fraction | int:
    return int(digits) if digits.isdigit() else Fraction(digits.replace(",", ""))


@shape("fraction", r"(?P<written>1/2|[13]/4)")
def fraction_in_digits(written: str) -> Fraction:
    return Fraction(written)


@rule("number", "{spelled}")
def number_in_words(spelled: int) -> int:
    return spelled


@rule("number", "{number} and|-and-|-? {fraction}", "{number} -and-a-half")
def mixed_number(number: Fraction, fraction: Fraction = Fraction(1, 2)) -> Fraction | None:
    return number + fraction if number.denominator == 1 else None


@rule("number", "a|{number} {large_scale}")
def millions(large_scale: int, number: Fraction | int = 1) -> Fraction | int | None:
    return number * large_scale if number < 1000 else None


@shape("padded", r"(?P<digits>\d\d)")
def exactly_two_digits(digits: str) -> int:
    return int(digits)
