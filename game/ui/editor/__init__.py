"""The battlefield editor."""
