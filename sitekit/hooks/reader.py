"""MkDocs hooks for the reader."""
