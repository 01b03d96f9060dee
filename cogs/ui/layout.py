"""Lays out the text of a screen."""


def paragraphs(*parts: str | None) -> str:
    """Joins the parts that are not empty, with a gap between them."""
    return "\n\n".join(filter(None, parts))
