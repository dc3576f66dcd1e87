"""The models. Each framework is imported only by the model that needs it."""
