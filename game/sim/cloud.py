"""Many small things, drawn at once."""


class Cloud:
    pass
