"""The physics engine: rigid bodies, contacts and joints in two dimensions. Start at step.py.

It is functions over plain records. The same source runs as ordinary Python and, compiled by numba,
some eighty times faster, with the same result to the last bit. So that this stays true, these
functions make no lists or objects, and work with + − × ÷ and sqrt alone.

Lengths and times are the world's own: metres and seconds, or pixels and frames. Angles are in
radians, from +x toward +y.
"""
