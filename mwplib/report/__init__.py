"""Tables and figures, from the records alone. No corpus is read and no framework is loaded."""
