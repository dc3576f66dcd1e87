"""Problems of our own making: question families, the course corpus, and two generators of arithmetic stories."""
