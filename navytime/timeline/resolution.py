"""Who is meant by a bare surname, by "the company" and by a pronoun, where that is clear.

Each document is read once, in order. A wrong name is worse than none, so a mention that could
mean either of two entities stays as the text has it.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from navytime.core.document import Document
from navytime.timeline.hints import PRONOUNS, NameHints
from navytime.timeline.names import Cast, Entity, Reference, pronoun_for

# "The city" and "the state" are too often not the one that was last named.
_VAGUE_KINDS = set(
    """state country nation world government city area region group kingdom union republic house
    end part point line side""".split()
)
# How many sentences back a pronoun can reach.
_REACH = 4
_LONGEST_LABEL = 8
_LONGEST_GAP = 20
_FARTHEST_USE = 200
_ARTICLES = ("a", "an", "the")
_MOST_CANDIDATES = 12
_OBJECTS: tuple[str, ...] = ("obj", "iobj")
_PARTICIPANTS = (*_OBJECTS, "nmod", "obl:agent", "nsubj", "nsubj:pass")


class Resolution(NamedTuple):
    """Of one batch."""

    # By the first of the tokens that they stand for.
    references: dict[int, Reference]
    # For each sentence, by its first token: the names of those whom it calls something else.
    names: dict[int, tuple[str, ...]]


class Antecedent(NamedTuple):
    token: int
    entity: Entity
    is_subject: bool = False
    # The subject of its sentence's main clause.
    is_main: bool = False


def resolve(
    hints: NameHints, subjects: Mapping[int, int], documents: Sequence[Document]
) -> Resolution:
    """`subjects` holds the subject of each clause that has one."""
    resolution, offsets = Resolution({}, {}), hints.tokens.offsets
    for document, offset, end in zip(documents, offsets, offsets[1:], strict=False):
        reading = _Reading(Cast(hints, document.text, offset), subjects)
        meant = reading.read(
            hints.mentions[bisect_left(hints.mentions, offset) : bisect_left(hints.mentions, end)]
        )
        resolution.references.update(reading.references)
        for opening, entities in meant.items():
            resolution.names[opening] = tuple(name for entity in entities for name in entity.names)
    return resolution


class _Reading:
    """One pass over one document."""

    def __init__(self, cast: Cast, subjects: Mapping[int, int]) -> None:
        self.cast, self.hints, self.subjects = cast, cast.hints, subjects
        self.words, self.tags, self.relations = cast.words, cast.tags, cast.relations
        self.heads, self.references = cast.heads, cast.references
        # By the heads of their mentions.
        self.entities: dict[int, Entity] = {}
        # The mentions outside quotations in each sentence so far, the last one still growing.
        self.sentences: list[list[Antecedent]] = []

    def read(self, mentions: Sequence[int]) -> dict[int, dict[Entity, None]]:
        """The entities that each sentence calls by less than all their names, by its opening."""
        hints, openings = self.hints, self.hints.subtrees.openings
        meant: dict[int, dict[Entity, None]] = defaultdict(dict)
        opening, reached = -1, self.cast.read_title(mentions)
        for token in mentions:
            if token <= reached:
                continue
            if openings[token] != opening:
                opening = openings[token]
                self.sentences.append([])
            known = len(self.references)
            if token in hints.name_lasts:
                head, reached, entity = self.cast.read_name(token)
                if entity and self.relations[head] == "appos":
                    self._identify(self.heads[head], entity)
            elif self.words[token] in PRONOUNS:
                head, entity = token, self._pronoun(token)
            else:
                head, entity = token, self._noun(token)
            if entity is None:
                continue
            self.entities[head] = entity
            if len(self.references) > known or len(entity.names) > 1:
                meant[opening][entity] = None
            if head not in hints.quoted:
                is_subject = self.relations[head][:5] == "nsubj"
                is_main = is_subject and self.heads[self.heads[head]] < 0
                self.sentences[-1].append(Antecedent(head, entity, is_subject, is_main))
        return meant

    def _identify(self, noun: int, named: Entity) -> None:
        """Note that a noun and a name are one person, as in "her husband, Ben Lane"."""
        described = self.entities.get(noun)
        if not described or described.names or not described.is_person:
            return
        named.learn(described.pronoun)
        self.entities[noun] = named
        sentence = self.sentences[-1]
        sentence[-_MOST_CANDIDATES:] = [
            mention._replace(entity=named) if mention.entity is described else mention
            for mention in sentence[-_MOST_CANDIDATES:]
        ]

    def _noun(self, noun: int) -> Entity | None:
        hints, word = self.hints, self.words[noun]
        is_human = noun in hints.humans
        if noun in hints.predicates:
            is_apposed = self.relations[noun] == "appos"
            entity = self.entities.get(
                self.heads[noun] if is_apposed else self.subjects.get(noun, -1)
            )
            if entity and entity.names and self.tags[noun] == "NN":
                if is_human:
                    entity.learn(pronoun_for(word))
                if not entity.is_person:
                    self.cast.describe(entity, noun)
                    if entity is self.cast.topic and (is_human or noun in hints.organisations):
                        self.cast.business = entity
            return None
        is_description = noun in hints.descriptions and word not in _VAGUE_KINDS
        if is_description and (entity := self.cast.read_description(noun) or self._fuller(noun)):
            return entity
        if not is_human and self.relations[noun][:5] != "nsubj":
            return None
        if self.tags[noun] == "NNS" or noun in hints.coordinated:
            return Entity("they", keyword=word)
        return Entity(pronoun_for(word) if is_human else "it", keyword=word)

    def _fuller(self, noun: int) -> Entity | None:
        """For "the authority", "the port authority", if the text has had no other kind."""
        uses: list[int] = []
        earlier = noun
        while (earlier := int(self.hints.earlier_uses[earlier])) >= self.cast.offset:
            if len(uses) == _MOST_CANDIDATES:
                return None
            uses.append(earlier)
        kinds = {self._compound(use): use for use in uses if self.relations[use] != "compound"}
        kinds.pop("", None)
        if len(kinds) != 1 or uses[0] < noun - _FARTHEST_USE:
            return None
        ((words, use),) = kinds.items()
        # In the story of a firm, "the company" is that firm, whatever others come up.
        if self.words[noun] in ("company", "firm", "party") or self.tags[use] != "NN":
            return None
        pronoun = pronoun_for(self.words[noun]) if noun in self.hints.humans else "it"
        entity = Entity(pronoun, f"the {words}", words)
        self.references[noun] = Reference(noun, words, entity)
        return entity

    def _compound(self, noun: int) -> str:
        """The noun with those that stand between it and its article; nothing if there are none."""
        first, opening = noun, self.hints.subtrees.firsts[noun]
        while first > opening and self.relations[first - 1] == "compound":
            first -= 1
        has_article = first > opening and self.words[first - 1] in _ARTICLES
        return self.cast.spelt(first, noun) if has_article and first < noun else ""

    def _pronoun(self, token: int) -> Entity | None:
        pronoun = PRONOUNS[self.words[token]]
        if token in self.hints.quoted:
            return None
        find = self._person if pronoun in ("he", "she") else self._thing
        mention = find(token, pronoun)
        if mention is None:
            # Whoever it is stands in the way of earlier candidates.
            return Entity(pronoun)
        entity = mention.entity
        entity.learn(pronoun)
        if label := self._label(mention):
            words = f"{label}'s" if self.tags[token] == "PRP$" else label
            self.references[token] = Reference(token, words, entity)
        return entity

    def _label(self, mention: Antecedent) -> str:
        """Its name, or else a short phrase such as "the pilot"; else nothing."""
        entity, noun = mention.entity, mention.token
        if entity.label and (noun not in self.hints.determined or entity.label[:4] == "the "):
            return entity.label
        if " " in entity.label:
            return f"the {entity.label.removeprefix('The ')}"
        first, last = self.hints.subtrees.noun_phrase(noun)[0]
        if last - first >= _LONGEST_LABEL:
            last = noun if noun not in self.hints.coordinated else last
        if not entity.keyword or not first <= noun <= last < first + _LONGEST_LABEL:
            return ""
        label = self.cast.spelt(first, last)
        if reference := self.references.get(first):
            label = reference.words + label[len(self.cast.spelt(first, reference.last)) :]
        elif self.tags[first] in ("DT", "PRP$"):
            label = label[0].lower() + label[1:]
        entity.label, entity.keyword = label, self.cast.spelt(noun, noun)
        return label

    def _person(self, token: int, pronoun: str) -> Antecedent | None:
        topic = self.cast.topic
        is_subject = self.relations[token][:5] == "nsubj"
        # In "Lane met him", he is not Lane.
        is_object = self.tags[token] == "PRP" and not is_subject
        actor = self.entities.get(self.subjects.get(self.heads[token], -1)) if is_object else None
        nearest_first = (
            [
                mention
                for mention in sentence[-_MOST_CANDIDATES:]
                if mention.entity.pronoun in (pronoun, "person", "") and mention.entity is not actor
            ]
            for sentence in reversed(self.sentences[-_REACH - 1 :])
        )
        if topic and topic.pronoun == pronoun:
            current, previous = next(nearest_first), next(nearest_first, [])
            has_rival = _has_rival(topic, current, [] if self._opens_paragraph(token) else previous)
            return None if has_rival or topic is actor else Antecedent(token, topic)
        if self._looks_ahead(token):
            return None
        mention = _antecedent(list(nearest_first), is_subject)
        if mention is None or self._is_contested(token, mention, pronoun):
            return None
        return mention if is_subject or mention.entity.names or topic else None

    def _is_contested(self, token: int, mention: Antecedent, pronoun: str) -> bool:
        """Whether someone who was mentioned since may be meant, though not as a subject.

        In "A judge jailed a doctor. He was fined", it is the one acted on who is acted on again.
        """
        is_same_sentence = mention in self.sentences[-1][-_MOST_CANDIDATES:]
        roles = _PARTICIPANTS
        if self.relations[token] == "nsubj:pass":
            is_doubtful, roles = self.relations[mention.token] == "nsubj", _OBJECTS
        elif self.relations[token] == "nsubj":
            is_doubtful = is_same_sentence and self.relations[self.heads[token]] == "advcl"
        else:
            is_doubtful = mention.entity.pronoun != pronoun
        return is_doubtful and any(
            other.token > mention.token
            and other.entity is not mention.entity
            and self.relations[other.token] in roles
            and other.entity.pronoun in (pronoun, "person")
            for sentence in self.sentences[-2:]
            for other in sentence[-_MOST_CANDIDATES:]
        )

    def _opens_paragraph(self, token: int) -> bool:
        """Whether a blank line comes before the token's sentence."""
        start = self.hints.subtrees.starts[self.hints.subtrees.openings[token]]
        before = self.cast.text[max(start - _LONGEST_GAP, 0) : start]
        return before[len(before.rstrip()) :].count("\n") > 1

    def _looks_ahead(self, token: int) -> bool:
        """Whether the pronoun comes before a name that it may mean: "In her speech, Lane"."""
        root = token
        for _ in range(_MOST_CANDIDATES):
            if self.heads[root] < 0:
                break
            root = self.heads[root]
        subject = self.subjects.get(root)
        if subject is None:
            return False
        return self.hints.subtrees.firsts[subject] > token and self.tags[subject] == "NNP"

    def _thing(self, token: int, pronoun: str) -> Antecedent | None:
        """For "it" and "they", only the subject that comes just before will do."""
        verb = self.heads[token]
        if self.relations[token][:5] != "nsubj":
            return None
        if pronoun == "it" and verb in self.hints.impersonal:
            return None
        earlier = self.sentences[-1][-_MOST_CANDIDATES:]
        subjects = [mention for mention in earlier if mention.is_subject]
        if subjects:
            # "The firm said that it would", or "when the firm closed, it".
            other = self.heads[subjects[0].token]
            if len(subjects) > 1 or not (self.heads[verb] == other or self.heads[other] == verb):
                return None
        elif self.heads[verb] < 0 and len(self.sentences) > 1:
            subjects = [
                mention
                for mention in self.sentences[-2]
                if mention.is_subject and (mention.is_main or mention.entity.pronoun == pronoun)
            ]
            if len({mention.entity for mention in subjects}) != 1 or not subjects[0].is_main:
                return None
            # After "the firm built a pier", "it" may as well be the pier.
            has_object = self.heads[subjects[0].token] in self.hints.transitive
            is_passive = self.relations[token] == "nsubj:pass"
            if has_object and (is_passive or self.words[verb] == "became"):
                return None
            if pronoun == "it" and not subjects[0].entity.names and (has_object or not is_passive):
                return None
        else:
            return None
        subject = subjects[0]
        if subject.entity.names and subject.token in self.hints.coordinated:
            together = Entity("they", keyword=self.words[subject.token])
            return subject._replace(entity=together) if pronoun == "they" else None
        return subject if (subject.entity.pronoun or "it") == pronoun else None


def _has_rival(topic: Entity, current: list[Antecedent], previous: list[Antecedent]) -> bool:
    """In a life story, only another person's clause puts the pronoun in doubt."""
    if subjects := [mention.entity for mention in current if mention.is_subject]:
        return topic not in subjects and any(entity.is_person for entity in subjects)
    main = [mention.entity for mention in previous if mention.is_main]
    return any(entity is not topic and entity.is_person for entity in main)


def _antecedent(nearest_first: list[list[Antecedent]], is_subject: bool) -> Antecedent | None:
    """The nearest subject among each sentence's fitting mentions, unless it has a rival."""
    for distance, fitting in enumerate(nearest_first):
        persons = [mention for mention in fitting if mention.entity.pronoun or mention.is_subject]
        subjects = [mention for mention in persons if mention.is_subject]
        if not persons or (
            not subjects and is_subject and distance == 0 and not persons[0].entity.names
        ):
            continue
        main = [mention for mention in subjects if mention.is_main and distance]
        choices = main or subjects or persons
        if not is_subject and distance:
            choices = persons
        chosen = choices[0]
        if any(mention.entity is not chosen.entity for mention in choices):
            return None
        if not chosen.entity.pronoun and distance > 1:
            return None
        if not chosen.is_subject or not chosen.entity.names:
            # A weak candidate yields to nobody, but a named subject nearby makes it doubtful.
            others = (mention for earlier in nearest_first[distance:][:2] for mention in earlier)
            if any(
                other.entity is not chosen.entity and other.is_subject and other.entity.names
                for other in others
            ):
                return None
        return chosen if chosen.is_subject or chosen.entity.names else None
    return None
