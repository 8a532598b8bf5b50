"""Named rules, each of which proposes periods that an event may lie in or be bounded by.

No rule decides. The ranker learns, from the rule's name and the words around the event, how far
to trust a proposal and on which side of it the event lies.
"""

from collections.abc import Mapping

from navytime.anchors.rules import arithmetic, lives, sentence, story
from navytime.anchors.rules.clues import AnchorRule, Clues, Proposal
from navytime.core.errors import check_choice

# Those whose period a reader can see, or work out, from the event's sentence or its heading.
_CHECKABLE = (
    *sentence.STATING,
    lives.age,
    arithmetic.offset,
    arithmetic.duration_so_far,
    sentence.described,
    sentence.partner,
    story.heading,
)
_OTHERS = (*arithmetic.RULES, *sentence.RULES, *story.RULES, *lives.RULES)
# By name, the most specific first.
RULES: dict[str, AnchorRule] = {rule.__name__: rule for rule in (*_CHECKABLE, *_OTHERS)}
CHECKABLE = [rule.__name__ for rule in _CHECKABLE]

__all__ = ["CHECKABLE", "RULES", "Clues", "Proposal", "rules_switched"]


def rules_switched(switches: Mapping[str, bool]) -> list[str]:
    """The names of the rules that a recipe has not switched off."""
    for name in switches:
        check_choice("a rule", name, RULES)
    return [name for name in RULES if switches.get(name, True)]
