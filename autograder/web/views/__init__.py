"""The portal's pages, with one blueprint in each module."""
