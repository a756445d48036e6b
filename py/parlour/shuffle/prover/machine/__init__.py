"""An interpreter for any language's shuffles, whose state can be copied, compared and merged.

A front end lowers its language to a `tree` and supplies the built-in operations. `code` flattens
the tree to instructions, `state` runs them, and `numbers` keeps a draw unopened until it is used.
Whatever is not modelled raises `Unsupported`, so nothing can happen that the proof does not see.
"""
