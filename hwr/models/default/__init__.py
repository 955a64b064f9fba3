"""The default network: ink → direction planes → pre-trained encoder → a head of examples.

Read it in this order: encoder, matching, head, units, learning, model.
"""
