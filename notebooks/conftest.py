def pytest_collectstart(collector):
    """Progress bars and the frameworks' logs go to standard error, and belong to one machine."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("stderr",)
