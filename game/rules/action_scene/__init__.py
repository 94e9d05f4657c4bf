"""The action scene: single figures in a phased round. A file to a chapter."""
