"""Sound in, words out: the model, the end of speech, and decoding."""
