"""The formula reader: it names the formula of a course question, and points each of its slots at numbers."""
