import pytest
from hypothesis import given
from hypothesis import strategies as st

from navytime.syntax.tokenizer import MAX_WORD, plain_spelling, tokenize


# A bar marks a cut where the text has no space.
@pytest.mark.parametrize(
    "cut",
    [
        "She ca|n't|, wo|n't and can|not|; they|'re gon|na say it|'s Lee|'s|.",
        "THEY DID|N'T SEE THE BOYS|' DOG|.",
        "They wed on Wed with no id|, but we|'d left|.",
        "O'Neill left AT&T at five o'clock in '98|.",
        "A well|-|known co-founder was re-elected in mid-March|.",
        "Dr. J. Lee of Acme Corp. left the U.S. on Jan. 5 at 3|p.m.|, not the U.K",
        "MR. LEE and mr. lee came on sept. 9|.",
        "It was No. 5|, so he said no|. He sat|. 20 more came|.",
        "It cost $|1,200.50|, US$|3|bn or 4.5|% on May 5|,|2020|.",
        "From 1939|-|45|, on 2024-05-09|, 5/9/2024 or 2024-05-09T14:10:00Z at 9:30|am|.",
        "In the 1990s he came 3rd|, and|/|or ran 10|km|.",
        "See (|https://example.org/a-b?c=1|)|, main.py or a.lee@example.org|.",
        '"|Wait|...|" he said|--|twice|?! :)',
        "It ended|.|Then Cafe\u0301 Zoë re\xadopened|.",
    ],
)
def test_tokens_follow_the_treebank(cut):
    assert tokenize(cut.replace("|", ""))[0] == cut.replace("|", " ").split()


def test_typography_changes_no_token():
    plain = tokenize('"It didn\'t," she said--in 1990-95...')[0]
    assert tokenize("“It didn’t,” she said—in 1990–95…")[0] == plain
    assert tokenize("\ufeff``It\xa0didn't,'' she\u200b said _ in 1990-95...")[0] == plain


@given(st.text(st.characters() | st.sampled_from(" \n.,'-@/:nts1A"), max_size=60))
def test_tokens_are_the_text_in_order_without_its_gaps(text):
    words, starts, ends = tokenize(text)
    assert words == [plain_spelling(text[a:b]) for a, b in zip(starts, ends, strict=True)]
    assert all(word.split() == [word] for word in words)
    gaps = [text[a:b] for a, b in zip([0, *ends], [*starts, len(text)], strict=True)]
    assert not any(letter.isprintable() and letter != " " for letter in "".join(gaps))


@pytest.mark.parametrize("unit", ["a", "a.", "1,", "-", "a@", "re-", "http://", "("])
def test_an_endless_run_is_cut_into_short_tokens(unit):
    words = tokenize(unit * 5000)[0]
    assert "".join(words) == unit * 5000
    assert max(map(len, words)) <= 10 * MAX_WORD
