"""Pure parsing: text in, typed records out."""
