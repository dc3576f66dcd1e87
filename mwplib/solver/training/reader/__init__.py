"""Training the formula reader."""
