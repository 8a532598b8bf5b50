"""Events as a reader wants them: in words, filtered, in order, and on a page."""
