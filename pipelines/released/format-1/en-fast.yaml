# Not in that release: it lets a folder move from `en` to `en-fast`.
extends: en
