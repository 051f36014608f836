"""MkDocs hooks for the runner."""
