"""Thin MkDocs hooks: the only code that knows about MkDocs."""
