"""Finding the quantities in a text, and replacing them with tags."""

from mwplib.text.quantities import Quantity, find_quantities, tag, untag

__all__ = ["Quantity", "find_quantities", "tag", "untag"]
