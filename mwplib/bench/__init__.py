"""The open bench: scoring anyone's predictions, and looking at what a model did."""
