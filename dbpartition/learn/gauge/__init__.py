"""``gauge``: one network for any puzzle, which reads gauges and bars alone."""

from dbpartition.learn.gauge.network import GaugePolicy

__all__ = ["GaugePolicy"]
