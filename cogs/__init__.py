"""Discord. Each file or folder here is one feature, and `shared` is what they all build on."""

from pathlib import Path

UI_FILES = Path(__file__).with_name("ui")
"""This folder has the catalogues, the font and the page that checks a hand."""
