"""Rules that look beyond the sentence: where the story stands, and what it says again."""

import numpy as np

from navytime.anchors.rules.clues import Clues, Proposal
from navytime.core.parse import Indices

# A word in more of a document's sentences than this does not tell them apart.
_COMMON = 8
_LEAST_SHARED_WORDS = 2


def _offer(clues: Clues, times: Indices) -> Proposal:
    return clues.offer(times[clues.events])


def _offer_via(clues: Clues, donors: Indices) -> Proposal:
    donors = donors[clues.events]
    return clues.offer(clues.in_sentence[donors], vias=donors)


def same_happening(clues: Clues) -> Proposal:
    """The time of an event with the same stem: "the bombing" after "was bombed on Monday"."""
    return _offer_via(clues, clues.namesakes)


def story_time(clues: Clues) -> Proposal:
    """The last time that dated a main clause or stood as a heading."""
    return _offer(clues, clues.story)


def heading(clues: Clues) -> Proposal:
    """The dated heading or list item's label that it stands under."""
    return _offer(clues, clues.headings)


def scene(clues: Clues) -> Proposal:
    """Where the story clock stands, which in news goes back to the day after some background."""
    return _offer(clues, clues.scenes)


def last_day(clues: Clues) -> Proposal:
    """The last single day that dated something that happened, and not a report of it."""
    mentions, times = clues.mentions, clues.placed
    _, first, last = mentions.days[times].T
    is_report = mentions.column("event_class").among(["REPORTING"])[mentions.hosts[times]]
    is_past = last <= mentions.days[times, 0]
    return _offer(clues, clues.before(times[(first == last) & is_past & ~is_report]))


def next_story_time(clues: Clues) -> Proposal:
    """The next such time, after this sentence."""
    sentences = clues.mentions.sentences
    return _offer(clues, clues.after(clues.main_times, sentences.searchsorted(sentences, "right")))


def earlier_story_time(clues: Clues) -> Proposal:
    """The one before the story's time."""
    return _offer(clues, clues.before(clues.main_times)[clues.story])


def previous_time(clues: Clues) -> Proposal:
    """The last time of an earlier sentence."""
    sentences = clues.mentions.sentences
    return _offer(clues, clues.before(clues.placed, sentences.searchsorted(sentences)))


def next_time(clues: Clues) -> Proposal:
    """The first time of a later sentence."""
    sentences = clues.mentions.sentences
    return _offer(clues, clues.after(clues.placed, sentences.searchsorted(sentences, "right")))


def same_kind(clues: Clues) -> Proposal:
    """The time of the last dated event of its kind: a report, a plan, or a happening."""
    mentions = clues.mentions
    is_report = mentions.column("event_class").among(["REPORTING"])
    is_to_come = mentions.column("status").among(["planned", "hypothetical"])
    donors = clues.events[clues.stated[clues.events] >= 0]
    return _offer_via(clues, clues.nearest(donors, np.where(is_to_come, 2, is_report)))


def same_words(clues: Clues) -> Proposal:
    """The time of the dated sentence that shares the most uncommon words with its own."""
    mentions, times = clues.mentions, clues.placed
    words = mentions.sentence_words
    words = words[:, np.flatnonzero(words.sum(axis=0) <= _COMMON)]
    sentences = mentions.sentence_openings
    # A sentence speaks through its main clause's time, if it has one.
    times = times[np.argsort(~np.isin(times, clues.main_times), kind="stable")]
    times = times[np.unique(sentences[times], return_index=True)[1]]
    shared = (words @ words[sentences[times]].T).tocoo()
    asking, answers = shared.row, times[shared.col]
    kept = (shared.data >= _LEAST_SHARED_WORDS) & (asking != sentences[answers])
    order = np.lexsort([-answers[kept], shared.data[kept]])
    best = np.full(words.shape[0], -1)
    best[asking[kept][order]] = answers[kept][order]
    return _offer(clues, best[sentences])


def first_time(clues: Clues) -> Proposal:
    """The document's first time, which in news is the story's day."""
    return _offer(clues, clues.first_of(clues.placed))


def commonest_time(clues: Clues) -> Proposal:
    """The period that the document names most often."""
    periods = clues.mentions.period_ids[clues.placed]
    counts = np.bincount(periods)[periods]
    ranked = np.argsort(-counts, kind="stable")
    return _offer(clues, clues.first_of(clues.placed[ranked[counts[ranked] > 1]]))


def earliest_time(clues: Clues) -> Proposal:
    """The earliest time of its main clauses."""
    times = clues.main_times
    ranked = np.argsort(clues.mentions.days[times, 1], kind="stable")
    return _offer(clues, clues.first_of(times[ranked]))


def latest_time(clues: Clues) -> Proposal:
    """The latest time of its main clauses."""
    times = clues.main_times
    ranked = np.argsort(-clues.mentions.days[times, 2], kind="stable")
    return _offer(clues, clues.first_of(times[ranked]))


RULES = (
    same_happening,
    heading,
    story_time,
    scene,
    last_day,
    previous_time,
    next_story_time,
    next_time,
    same_words,
    same_kind,
    earlier_story_time,
    first_time,
    commonest_time,
    earliest_time,
    latest_time,
)
