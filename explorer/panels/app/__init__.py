"""The panels together, as tabs and as a page of their own."""
