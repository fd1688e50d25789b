"""The two things that compiled code does differently. The compiler puts its own in their place."""

AHEAD = 8  # how many records further on a loop prefetches


def is_compiled() -> bool:
    return False


def prefetch(_record: object) -> None:
    """Ask the processor to start fetching a record that will soon be needed.

    A heap of thousands does not fit in its cache, and would spend half its time waiting for memory.
    """
