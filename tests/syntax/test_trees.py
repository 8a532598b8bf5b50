from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from navytime.syntax import trees

forests = st.integers(1, 12).flatmap(
    lambda size: st.tuples(*(st.integers(-1, node - 1) for node in range(size))).map(np.array)
)


@given(forests)
def test_the_array_walks_agree_with_the_chains(parents):
    nodes = np.arange(len(parents))
    chains = trees.chains(parents, nodes)
    depths = trees.totals(parents, np.ones_like(parents))
    assert depths.tolist() == [*map(len, chains), 0]
    assert trees.ancestors(parents, nodes, 3).tolist() == [[*chain, -1, -1][:3] for chain in chains]
    firsts, seconds = np.array(list(product(nodes, repeat=2))).T
    assert trees.forks(parents, depths, firsts, seconds).T.tolist() == [
        [len({*x} - {*y}), len({*y} - {*x})] for x, y in product(chains, repeat=2)
    ]
