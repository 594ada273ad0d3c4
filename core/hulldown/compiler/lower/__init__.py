"""Lowers checked terms to the kernel subset.

Each op has a plain function in `expressions` or `statements`, entered in the `registry`. It is given a `Context`, and
has its operands compiled through `terms`, so that it need not know of any other op.
"""
