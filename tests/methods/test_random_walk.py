import networkx as nx
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ranking_core.methods.core.random_walk import pagerank

weights = st.sampled_from([0.0, 0.0, 1.0, 2.5, 40.0])


@settings(max_examples=30)
@given(arrays(float, (2, 5, 5), elements=weights), arrays(float, 5, elements=weights), st.floats(0.05, 0.9))
def test_pagerank_agrees_with_networkx_on_any_graph_and_teleport(links, teleport, damping):
    for day, scores in zip(links, pagerank(links, damping, teleport), strict=True):
        theirs = nx.pagerank(
            nx.from_numpy_array(day, create_using=nx.DiGraph),
            alpha=damping,
            personalization=dict(enumerate(teleport)) if teleport.any() else None,
            tol=1e-12,
            max_iter=1000,
        )
        np.testing.assert_allclose(scores, list(theirs.values()), atol=1e-9)
