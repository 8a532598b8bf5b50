"""Which documents go into which fold."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

from navytime.core.document import Document
from navytime.core.errors import UsageError

# Characters, without white space, that two versions of one article share at the top.
_OPENING = 80
# The mean cosine distance within a story. It finds AQUAINT's four.
_STORY_DISTANCE = 0.92


def assign_folds(documents: Sequence[Document], count: int, by: str, seed: int) -> list[list[int]]:
    """The indices in each fold, `by` `document` or `story`.

    Documents that open with the same text always share a fold.
    """
    openings = np.array(["".join(document.text.split())[:_OPENING] for document in documents])
    together = openings[:, None] == openings
    if by == "story" and len(documents) > 1:
        stories = _stories(documents)
        together |= stories[:, None] == stories
    size, owners = connected_components(together)
    if not 2 <= count <= size:
        raise UsageError(
            f"--folds must be from 2 to the number of groups by {by}, which is {size}; got {count}"
        )
    order = np.random.default_rng(seed).permutation(size)
    groups = [np.flatnonzero(owners == group).tolist() for group in order]
    folds: list[list[int]] = [[] for _ in range(count)]
    for group in sorted(groups, key=len, reverse=True):
        min(folds, key=len).extend(group)
    return [sorted(fold) for fold in folds]


def _stories(documents: Sequence[Document]) -> np.ndarray:
    """A number for each document, shared by those with much the same keywords."""
    keywords = TfidfVectorizer(
        stop_words="english", sublinear_tf=True, token_pattern=r"[A-Za-z]{3,}"
    ).fit_transform([document.text for document in documents])
    clustering = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=_STORY_DISTANCE
    )
    return np.asarray(clustering.fit_predict(cosine_distances(keywords)))
