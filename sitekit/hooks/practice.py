"""MkDocs hooks for the practice."""
