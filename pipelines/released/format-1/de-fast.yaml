# Not in that release: it lets a folder move from `de` to `de-fast`.
extends: de
