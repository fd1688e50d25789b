"""How records find each other. They hold numbers, and not references, so that they can be packed.

Pair n has two links, one in the list of each of its bodies, and room for two contacts. Both are
numbered 2n and 2n + 1. A constraint is a contact if its number is 0 or more. The constraints of
joints are in a table of their own, and are numbered from −1 down.
"""


def pair_of(link_or_contact: int) -> int:
    return link_or_contact // 2


def is_of_first(link: int) -> bool:
    """Whether it is in the list of the pair's first body, and so leads to its second."""
    return link % 2 == 0


def first_contact_of(pair: int) -> int:
    return 2 * pair


def is_contact(constraint: int) -> bool:
    return constraint >= 0


def joint_constraint(index: int) -> int:
    """The number of the constraint that is at this place in `joint_constraints`."""
    return -1 - index
