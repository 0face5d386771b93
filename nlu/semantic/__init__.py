"""Which rule is closest in meaning: the LSA space, the encoder and the classifiers."""
