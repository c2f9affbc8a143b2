# Written by `python -m deploy.generator`. Change deploy/generator/, not this file.
groups: []
