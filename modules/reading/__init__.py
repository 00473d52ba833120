"""The second reading: a pretrained encoder reads doubtful stretches whole."""
