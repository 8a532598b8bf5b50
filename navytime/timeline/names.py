"""The people and bodies that a document names, and the shorter names that it gives them later."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from navytime.timeline.hints import LEGAL_FORMS, PARTICLES, PRONOUNS, NameHints

_MALE = set(
    """mr mr. sir lord king prince duke emperor pope sheikh father son brother husband uncle nephew
    grandfather grandson man boy spokesman chairman businessman congressman gunman policeman
    boyfriend baron earl count""".split()
)
_FEMALE = set(
    """mrs mrs. ms ms. miss dame lady queen princess duchess empress mother daughter sister wife
    aunt niece grandmother granddaughter woman girl spokeswoman chairwoman businesswoman
    congresswoman actress widow girlfriend baroness countess""".split()
)
_OFFICES = set(
    """dr dr. prof prof. professor president minister secretary senator sen sen. rep rep. governor
    gov gov. mayor judge justice general gen gen. colonel col col. major captain capt capt.
    lieutenant lt lt. sergeant sgt sgt. admiral commander marshal chancellor premier ambassador
    director chief officer representative commissioner bishop archbishop cardinal rev rev. reverend
    speaker leader attorney sheriff inspector detective coach manager ceo executive counsel
    plaintiff defendant appellant appellee petitioner respondent agent sultan tsar""".split()
)
_TITLES = (_MALE | _FEMALE) - {"man", "son"} | _OFFICES
_COMPANY_ENDINGS = {*LEGAL_FORMS, "corporation", "company", "limited"}
_GENERATIONS = {"jr", "jr.", "sr", "sr.", "ii", "iii", "iv"}
# A short first line, without a note such as "(painter)".
_TITLE_LINE = re.compile(r"\s*([^\n(]{1,60}[^\s(.:!?,])[ \t]*(?:\([^\n()]*\))?[ \t\r]*\n\s*\n")
# "Lane v. Reed", "Oslo–Bergen" and "F.2d" are nobody's names.
_IMPERSONAL = re.compile(r"[\d–/&]| vs?\.? |(?<![JS]r)\.$")
_MODIFIERS = ("compound", "amod")
# In tokens. Whoever is named this early is what the text is about.
_LEAD = 60
_LONGEST_NAME = 10
_MOST_NAMESAKES = 20


def pronoun_for(role: str) -> str:
    """For a noun that means a person: `he`, `she`, or `person` if the word does not show."""
    return "he" if role in _MALE else "she" if role in _FEMALE else "person"


@dataclass(eq=False, slots=True)
class Entity:
    """`pronoun` is `he`, `she`, `it` or `they`; `person` for either sex; or empty if unknown."""

    pronoun: str = ""
    label: str = ""
    # The word that shows that a row has already named it.
    keyword: str = ""
    # The full names that it goes by, if any.
    names: dict[str, None] = field(default_factory=dict)
    is_protagonist: bool = False
    # Unlike "Vela Marine" or "Norda News", which the parser also takes for people.
    has_rare_surname: bool = False

    @property
    def is_person(self) -> bool:
        return self.pronoun in ("he", "she", "person")

    def learn(self, pronoun: str) -> None:
        """Take a pronoun that says more than the one that it has."""
        if not self.pronoun or (self.pronoun == "person" and pronoun in ("he", "she")):
            self.pronoun = pronoun


class Reference(NamedTuple):
    """The `words` that can stand in a row for the tokens up to `last`."""

    last: int
    words: str
    entity: Entity


class Cast:
    """The named entities of one document, which begins at the token `offset`, as it is read."""

    def __init__(self, hints: NameHints, text: str, offset: int) -> None:
        self.hints, self.text, self.offset = hints, text, offset
        tokens = hints.tokens
        self.words, self.tags, self.relations = tokens.lower, tokens.tags, tokens.relations
        self.heads = tokens.head_list
        # By the first of the tokens that they stand for.
        self.references: dict[int, Reference] = {}
        # Whom or what the document is about, if its title is a name.
        self.topic: Entity | None = None
        # The topic, once the text has called it a maker, an airline or the like.
        self.business: Entity | None = None
        self._title_end = offset
        self._by_name: dict[tuple[str, ...], Entity] = {}
        self._by_surname: dict[str, dict[Entity, None]] = defaultdict(dict)
        self._by_given_name: dict[str, dict[Entity, None]] = defaultdict(dict)
        self._by_kind: dict[str, dict[Entity, None]] = defaultdict(dict)
        # The tokens at which a word such as "court" has meant a named entity.
        self._kind_tokens: set[int] = set()

    def spelt(self, first: int, last: int) -> str:
        subtrees = self.hints.subtrees
        return " ".join(self.text[subtrees.starts[first] : subtrees.ends[last]].split())

    def read_title(self, mentions: Sequence[int]) -> int:
        """Makes a title that is a name the topic. Returns the last token that it has read."""
        title = _TITLE_LINE.match(self.text)
        if not title:
            return -1
        last, ends = self.offset, self.hints.subtrees.ends
        while 0 <= ends[last + 1] <= title.end(1):
            last += 1
        self._title_end = last
        while 0 <= ends[self._title_end + 1] <= title.end():
            self._title_end += 1
        label, words = " ".join(title[1].split()), self.words[self.offset : last + 1]
        is_name = all(word[0].isupper() or word in PARTICLES for word in label.split())
        # A title in capitals is a headline, and a name is one that the text repeats.
        if label.isupper() or not (is_name or "of" in words[1:3]):
            return -1
        pronouns = Counter(PRONOUNS.get(self.words[token]) for token in mentions)
        usual = max("he", "she", key=pronouns.__getitem__)
        # A life story calls its subject "Lane", where other texts say "the lane".
        is_kind = f"the {words[-1]} " in self.text.lower() and last not in self.hints.personal
        is_kind = is_kind or "&" in words or words[-1].rstrip(".") in _COMPANY_ENDINGS
        if (
            is_name
            and 1 < len(label.split()) < 6
            and pronouns[usual] > pronouns["it"]
            and not is_kind
        ):
            self.topic = self._person(words, label)
            self.topic.pronoun = usual
        else:
            kind = self.offset + words.index("of", 1) - 1 if "of" in words[1:] else last
            self.topic = self._other(words, label)
            self.topic.pronoun = "it"
            self.describe(self.topic, kind)
        return last

    def read_name(self, first: int) -> tuple[int, int, Entity | None]:
        """The head and the last token of the name that starts here, and its bearer."""
        hints, words = self.hints, self.words
        head = last = hints.name_lasts[first]
        if last - first > _LONGEST_NAME:
            return first, last, None
        while first <= self.heads[head] <= last:
            head = self.heads[head]
        # "The Prime Minister" is an office, but "Ann King" a name.
        is_surname = self.relations[last] == "flat" or words[last] in self._by_surname
        if words[last] in _TITLES and not is_surname:
            return head, last, Entity(pronoun_for(words[last]), keyword=words[last])
        if words[first] in LEGAL_FORMS:
            return head, last, Entity("it")
        start = last
        while start > first and words[start - 1] not in _TITLES:
            start -= 1
        is_flat = self.relations[last] == "flat"
        has_title = start > first or (
            start > hints.subtrees.openings[first]
            and start - 1 in hints.humans
            and self.tags[start - 1] == "NN"
        )
        pronoun = pronoun_for(words[start - 1]) if has_title else ""
        if start == last - 1 and len(words[start].rstrip(".")) == 1 and self._bearers(last, ""):
            # An initial, or a heading's letter, before a name that is known.
            start = last
        if is_flat and start < last:
            start = self._past_description(start, last)

        entity: Entity | None
        if self._is_topic(first, last):
            entity = self.topic
        elif self.topic and self.topic.is_person and self._introduces_topic(first, head):
            entity = self.topic
            self._add_name(entity, words[start : last + 1], self.spelt(start, last))
        elif start == last:
            entity = self._single_name(first, last, head, pronoun)
        elif known := self._by_name.get(tuple(words[start : last + 1])):
            entity = known
        elif known := self._shortened(start, last):
            entity = known
            self.references[start] = Reference(last, known.label, known)
        elif (has_title and last not in hints.groups) or self._looks_personal(first, last, head):
            entity = self._person(words[start : last + 1], self.spelt(start, last))
            entity.is_protagonist |= first < self.offset + _LEAD
            entity.has_rare_surname = last in hints.personal
            pronoun = pronoun or "person" * is_flat
        else:
            last, entity = self._body(first, last, head)
        if entity and pronoun:
            entity.learn(pronoun)
        return head, last, None if self.relations[head] in _MODIFIERS else entity

    def _past_description(self, first: int, last: int) -> int:
        """Where a person's name starts in "[Minister of] Trade Ann Lane" or "Swedish Ann Lane"."""
        hints, beside = self.hints, self.hints.tokens.word_beside
        opening = self.heads[last]
        is_description = self.relations[first] in ("nmod:desc", "amod")
        if first < opening < last and beside(opening, -1) != "-":
            first = opening if is_description or first not in hints.personal else first
        link = first - 1 - (beside(first, -1) == "the")
        follows_link = link > self.offset and self.words[link] in ("of", "for", "to")
        if follows_link and self.words[link - 1] in _OFFICES:
            return max(first, self._given_name(first, last))
        return first

    def _given_name(self, first: int, last: int) -> int:
        """The word before the surname, its particles and any initials."""
        token = last - 1
        while token > first and (
            self.words[token] in PARTICLES
            or "-" in (self.words[token - 1], self.words[token + 1])
            or len(self.words[token].rstrip(".")) == 1
        ):
            token -= 1
        return token

    def _is_topic(self, first: int, last: int) -> bool:
        """Whether the name overlaps the title's words, however they are tagged here."""
        if not self.topic or self.topic.is_person or " of " in self.topic.label:
            return False
        label, subtrees = self.topic.label, self.hints.subtrees
        start = max(subtrees.starts[first] - len(label) + 1, 0)
        ending = self.words[last].rstrip(".")
        is_whole = ending in _COMPANY_ENDINGS or label.lower().endswith(ending)
        return is_whole and label in self.text[start : subtrees.ends[last]]

    def _introduces_topic(self, first: int, head: int) -> bool:
        """Whether this is the full name, or the maiden name, with which a life story opens."""
        if self.hints.subtrees.openings[first] > self._title_end + 1:
            return False
        is_main_subject = self.relations[head][:5] == "nsubj" and self.heads[self.heads[head]] < 0
        return is_main_subject or self.hints.tokens.word_beside(first, -1) in ("née", "nee")

    def _shortened(self, first: int, last: int) -> Entity | None:
        """The one person whose name has these words, unbroken, and more: "Díaz Ruiz"."""
        namesakes = self._by_surname.get(self.words[last]) or self._by_given_name.get(
            self.words[last]
        )
        if not namesakes:
            return None
        written = f" {self.spelt(first, last)} "
        bearers = [
            entity
            for entity in islice(namesakes, _MOST_NAMESAKES)
            if written != f" {entity.label} "
            and written in f" {entity.label} "
            and (entity.pronoun in ("he", "she") or entity.has_rare_surname)
        ]
        has_generation = self.words[last] in _GENERATIONS
        return bearers[0] if len(bearers) == 1 and not has_generation else None

    def _looks_personal(self, first: int, last: int, head: int) -> bool:
        hints = self.hints
        if head in hints.determined or head in hints.located:
            return False
        if self.words[last].rstrip(".") in _COMPANY_ENDINGS or last in hints.groups:
            return False
        is_thing = last in hints.bodies and self.relations[head][:5] != "nsubj"
        has_personal_word = first in hints.personal or last in hints.personal
        is_likely = self.relations[last] == "flat" or (has_personal_word and not is_thing)
        return is_likely and not _IMPERSONAL.search(self.spelt(first, last))

    def _person(self, words: Sequence[str], label: str) -> Entity:
        """The person with this full name. Middle names may come and go."""
        surname = label.split()[-1 - (words[-1] in _GENERATIONS and " " in label)]
        entity = self._by_name.get(_person_key(words)) or Entity("", label, surname)
        if entity.keyword.isupper() and not surname.isupper():
            # A caption's capitals: "Ann LANE".
            entity.label, entity.keyword = label, surname
        self._add_name(entity, words, label)
        return entity

    def _add_name(self, person: Entity, words: Sequence[str], label: str) -> None:
        parts, spelt = [word for word in words if word not in _GENERATIONS] or words, label.split()
        self._by_name[_person_key(words)] = person
        self._by_surname[parts[-1]][person] = None
        self._by_given_name[parts[0]][person] = None
        person.names[label] = None
        if len(parts) > 3 and parts[-2] == "-":
            self._by_given_name[parts[-3]][person] = None
        if 2 < len(spelt) == len(parts) and parts[-2] not in PARTICLES:
            # It may also be the first of two surnames: "Díaz" for "Ana Díaz Ruiz".
            self._by_given_name[parts[-2]][person] = None
            person.names[f"{spelt[0]} {spelt[-1]}"] = None

    def _other(self, words: Sequence[str], label: str) -> Entity:
        key = tuple(words)
        if key not in self._by_name:
            self._by_name[key] = Entity("", label, label, {label: None})
        return self._by_name[key]

    def _single_name(self, first: int, token: int, head: int, pronoun: str) -> Entity:
        """For a surname, an abbreviation, or a name of one word."""
        word, hints, beside = self.words[token], self.hints, self.hints.tokens.word_beside
        stands_alone = self.relations[head] not in _MODIFIERS and head not in hints.determined
        # In quotation marks it is the word itself that is meant.
        if self.words[token - 1] == '"' and beside(token, -1) == beside(token, 1):
            stands_alone = False
        if stands_alone and len(word) > 1 and (bearers := self._bearers(token, pronoun)):
            entity, written = bearers[0], self.spelt(token, token)
            if len(bearers) > 1 or (head in hints.located and token not in hints.personal):
                # The surname is all that a pronoun after it can be given.
                return self._by_name.setdefault(
                    ("", word), Entity("person", written, written, {written: None})
                )
            if entity.keyword == written.upper() != written:
                entity.label, entity.keyword = (
                    entity.label.replace(entity.keyword, written),
                    written,
                )
            if self.relations[token] != "flat" or self.words[self.heads[token]] in _TITLES:
                self.references[token] = Reference(token, entity.label, entity)
            return entity
        if (word,) not in self._by_name:
            written = self.spelt(token, token)
            is_personal = pronoun or (token in hints.personal and not written.isupper())
            label = self.spelt(first, token)
            self._by_name[(word,)] = Entity(
                "" if is_personal else "it", label, written, {label: None}
            )
        entity = self._by_name[(word,)]
        is_shorter = not entity.label.lower().endswith(word)
        is_abbreviation = is_shorter and self.spelt(token, token).isupper()
        if is_abbreviation and self.relations[head] not in _MODIFIERS:
            self.references[token] = Reference(token, entity.label, entity)
        return entity

    def _bearers(self, token: int, pronoun: str) -> list[Entity]:
        """Those whom a bare surname or given name may mean."""
        word = self.words[token]
        namesakes = self._by_surname.get(word) or self._by_given_name.get(word)
        if not namesakes:
            return []
        bearers = list(islice(namesakes, _MOST_NAMESAKES))
        if pronoun in ("he", "she"):
            return [entity for entity in bearers if entity.pronoun in (pronoun, "person", "")]
        if word not in self._by_surname and token in self.hints.places:
            return []
        if self.topic in namesakes:
            return [self.topic]
        if word not in self._by_surname:
            # Many share a given name, so it must be used as one uses a name that is known.
            is_known = self.relations[token] in ("nsubj", "nsubj:pass", "nmod:poss")
            is_known &= token not in self.hints.coordinated
            return [
                entity
                for entity in bearers
                if entity.pronoun in ("he", "she")
                or (is_known and entity.has_rare_surname)
                or not entity.label.lower().startswith(word)
            ]
        return [entity for entity in bearers if entity.is_protagonist] or bearers

    def _body(self, first: int, last: int, head: int) -> tuple[int, Entity]:
        """For a name that is no person's: its last token, past any "of" phrase, and its bearer."""
        hints, words, kind = self.hints, self.words, last
        beside = hints.tokens.word_beside
        if last in hints.bodies and beside(last, 1) in ("of", "for"):
            last = hints.name_lasts.get(last + 2, last)
        entity = self._other(words[first : last + 1], self.spelt(first, last))
        entity.learn("it")
        if self.relations[head] != "compound" and kind in hints.bodies:
            self.describe(entity, kind)
        if words[kind].rstrip(".") in _COMPANY_ENDINGS:
            self._by_kind["company"][entity] = None
        if words[last + 1] == "(" and beside(last, 3) == ")":
            initials = "".join(word[0] for word in entity.label.split() if word[0].isupper())
            if initials.lower() == words[last + 2]:
                self._by_name[(words[last + 2],)] = entity
                entity.names[initials] = None
                return last + 3, entity
        return last, entity

    def describe(self, entity: Entity, kind: int) -> None:
        """Note that the entity is of the kind that this token names, such as a company."""
        self._by_kind[self.words[kind]][entity] = None
        self._kind_tokens.add(kind)

    def read_description(self, noun: int) -> Entity | None:
        """What "the company" or "the court" means, if the text has named only one."""
        word = self.words[noun]
        entities = self._by_kind.get("company" if word == "firm" else word)
        earlier = self.hints.earlier_uses[noun]
        if not entities and word in ("company", "firm") and earlier < self.offset and self.business:
            entities = self._by_kind["company"] = {self.business: None}
        if not entities:
            return None
        if self.topic in entities:
            entity = self.topic
        else:
            # "A lower court", in between, may be the one.
            if len(entities) > 1 or (earlier >= self.offset and earlier not in self._kind_tokens):
                return None
            entity = next(iter(entities))
        self._kind_tokens.add(noun)
        keeps_article = word in entity.label.lower().split() and word != "company"
        self.references[noun - (not keeps_article)] = Reference(noun, entity.label, entity)
        return entity


def _person_key(words: Sequence[str]) -> tuple[str, ...]:
    parts = [word for word in words if word not in _GENERATIONS] or words
    return parts[0], parts[-1], *(word[:2] for word in words if word in _GENERATIONS)
