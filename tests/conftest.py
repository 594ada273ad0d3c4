import gc

# Compiling makes millions of long-lived objects and little garbage. The command line raises this limit too.
gc.set_threshold(200_000, 20, 50)
