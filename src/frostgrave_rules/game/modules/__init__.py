"""Optional rules that can be added to any scenario.

An option names its `module` here, which is imported only when that option is set, and lists its `HOOKS`.
"""
