"""The translation Transformer of Griffith and Kalita 2019, in Keras."""
