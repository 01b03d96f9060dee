"""Turns values into embeds, buttons and pictures. Nothing here does I/O."""
