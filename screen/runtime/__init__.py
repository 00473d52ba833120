"""What runs a pipeline: the plan, batches, streams, the search and workers."""
