"""Tell the timelines that navytime wrote, in this release or an earlier one, from documents."""

import re

IS_TIMELINE = "this is a timeline that navytime wrote; only its JSON and TimeML read back"
_OPENING = re.compile(
    r"""
      # The table or the spreadsheet: of events, or of time expressions.
      (?:Events\ that\ cannot\ be\ placed:\s+)? when \ +event [^\n]* \n -{4,} \ \ -{5,}
    | when [,;\t] subject [,;\t] event [,;\t] object [,;\t] status [,;\t] basis
    | value [,;\ ]+ type [,;\ ]+ text [,;\ ]+ first_day [,;\ ]+ last_day
      # The page.
    | <!DOCTYPE\ html> .{0,300}
      content="default-src\ 'none';\ style-src\ 'unsafe-inline';\ script-src\ 'unsafe-inline'">
      \s* <title>
    """,
    re.VERBOSE | re.DOTALL,
)


def is_timeline(opening: str) -> bool:
    return bool(_OPENING.match(opening))
