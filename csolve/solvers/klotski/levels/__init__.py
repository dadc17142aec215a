"""Makes levels. A *cluster* is all the positions that one board can reach.

The distances within a cluster give its hardest start, and a start of every shorter length. So the
search goes from cluster to cluster, and needs no census.
"""
