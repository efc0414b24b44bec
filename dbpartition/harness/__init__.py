"""The evaluation harness: suites, replaying, statistics, tables and plots."""
