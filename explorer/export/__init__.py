"""Writing pictures, pages, tables and saved work."""
