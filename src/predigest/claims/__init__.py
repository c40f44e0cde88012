"""Figures and doubts in the text of an item. Pure, like `reading`."""
