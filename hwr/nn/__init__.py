"""A neural network from scratch. Nothing here knows about handwriting.

Read it in this order: layers, activations, losses, network, optimisers, training.
Arrays hold one example a row. An "error" is the slope of the loss with respect to some
value: how fast the loss would grow if that value did.
"""
