"""Tools for assignment authors: the scaffold and the audit."""
