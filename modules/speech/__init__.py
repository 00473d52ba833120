"""Speech sequence construction and speech evaluation: choosing among a recogniser's hypotheses."""
