"""Problems, the generator, the stored set, and pages."""
