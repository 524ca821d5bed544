"""Tables in one pass: cells, then a description of what they hold, then edges."""
