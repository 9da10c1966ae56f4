"""The goodfit framework. It contains no code that is specific to one assignment."""

__version__ = "0.3.0"
