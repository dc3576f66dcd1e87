"""A user's own files of problems: reading them, whatever their format, and auditing them."""
